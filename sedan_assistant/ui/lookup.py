"""Quicker method calls on the board's widgets."""

from typing import TypeVar

from PySide6.QtCore import QObject

Q = TypeVar("Q", bound=type[QObject])


def plain_lookup(cls: Q) -> Q:
    """PySide searches Qt's meta-object and its `__feature__` names at each call. Python's own lookup will do here.

    It takes 3% off an input.
    """
    setattr(cls, "__getattribute__", object.__getattribute__)  # noqa: B010
    return cls
