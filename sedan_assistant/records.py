"""`attrs.frozen`, quicker to load.

attrs compiles four methods for each class, and a hundred classes made that a tenth of the launch.
Here it compiles `__init__` alone.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(cls: Any = None, *, slots: bool = True) -> Any:
    if cls is None:
        return lambda cls: _frozen(cls, slots=slots)
    cls = attrs.frozen(cls, eq=False, repr=False, slots=slots)
    names = cls.__match_args__
    values = attrgetter("__class__", *names)
    cls.__eq__ = lambda self, other: values(self) == values(other) if type(self) is type(other) else NotImplemented
    cls.__hash__ = lambda self: hash(values(self))
    cls.__repr__ = lambda self: f"{cls.__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"
    return cls


if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
