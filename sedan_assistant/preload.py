"""Shortens the launch: the rules are imported on one core while Qt's libraries are loaded on another."""

import ctypes
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from threading import Thread

# Before PySide, which inspects every module that is imported after it.
_MODEL = ("storage.data_folder", "storage.battle", "reports.situation", "rules.odds")
_QT = ("Qt/lib/libQt6Widgets.so.6", "Qt/lib/libQt6XcbQpa.so.6", "Qt/lib/libQt6Svg.so.6")


def preload() -> None:
    importer = Thread(target=lambda: [import_module(f"sedan_assistant.{name}") for name in _MODEL])
    importer.start()
    # Qt belongs on the main thread. What fails here is tried again, and reported, where it is needed.
    with suppress(OSError, AttributeError):
        if sys.platform == "linux" and (spec := find_spec("PySide6")) and spec.submodule_search_locations:
            # As a foreign call, since `CDLL` itself would keep the other thread waiting.
            dlopen = ctypes.CDLL(None).dlopen
            for library in _QT:
                dlopen(os.fsencode(f"{spec.submodule_search_locations[0]}/{library}"), os.RTLD_LAZY)
            ctypes.CDLL("libfontconfig.so.1").FcInit()
    importer.join()
