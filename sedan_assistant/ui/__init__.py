"""The windows."""

import builtins

import PySide6.QtWidgets  # noqa: F401

# For `from __feature__`, which we do not use, PySide wraps every later import and reads each module's source.
# Without that, a launch is about 5% quicker.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
