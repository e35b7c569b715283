"""`attrs.frozen`, quicker to load.

attrs compiles four methods for each class. Here it compiles `__init__` alone, and only when the class is first used.
That takes about 7% off a launch. A record has no validator or converter, since a stored one is made without `__init__`.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["finishing", "frozen"]

# Nothing can make, match or inherit from a record without asking its class for one of these.
_FIRST_USES = ("__init__", "__match_args__", "__attrs_attrs__")
_waiting: set[type] = set()


class _Unfinished:
    def __init__(self, cls: type, name: str) -> None:
        self._cls, self._name = cls, name

    def __get__(self, instance: object, owner: type) -> Any:
        _finish(self._cls)
        return getattr(self._cls, self._name) if instance is None else getattr(instance, self._name)


def _finish(cls: Any) -> None:
    _waiting.remove(cls)
    for name in _FIRST_USES:
        delattr(cls, name)
    # Slots would need a new class.
    attrs.frozen(cls, eq=False, repr=False, slots=False)
    names = cls.__match_args__
    values = attrgetter("__class__", *names)
    cls.__eq__ = lambda self, other: values(self) == values(other) if type(self) is type(other) else NotImplemented
    cls.__hash__ = lambda self: hash(values(self))
    cls.__repr__ = lambda self: f"{cls.__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


def finishing() -> Iterator[type]:
    """Finishes one class at each step, until all are."""
    while _waiting:
        _finish(cls := next(iter(_waiting)))
        yield cls


def _frozen(cls: type) -> type:
    _waiting.add(cls)
    for name in _FIRST_USES:
        setattr(cls, name, _Unfinished(cls, name))
    return cls


if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
