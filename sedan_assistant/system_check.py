"""What Qt needs of a Linux system. Qt itself aborts when something is missing, and blames the wrong thing.

The set-up script uses this too, before anything is installed, so it imports the standard library only.
"""

import ctypes
import os
import sys
from pathlib import Path

# Each library, and the Debian or Ubuntu package that holds it.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_NO_WINDOW = "The report, tables and kit commands need no display."


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def library_problem(libraries: dict[str, str]) -> str:
    if missing := " ".join(missing_packages(libraries)):
        return (
            f"Qt needs system libraries that are missing. On Debian or Ubuntu, run:\n  sudo apt-get install {missing}"
        )
    return ""


def window_problem() -> str:
    """Why no window can open, with the fix; empty if one can."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or (platform and not platform.startswith(("xcb", "wayland"))):
        return library_problem(DRAWING)
    socket = os.environ.get("WAYLAND_DISPLAY")
    if platform != "xcb" and socket and Path(os.environ.get("XDG_RUNTIME_DIR", ""), socket).exists():
        return library_problem(DRAWING | (X11 if os.environ.get("DISPLAY") else {}))
    if not (display := os.environ.get("DISPLAY")):
        fix = "Start it from a desktop, or over ssh -X, or under xvfb-run."
        return f"There is no display: DISPLAY is not set. {fix} {_NO_WINDOW}"
    if problem := library_problem(DRAWING | X11):
        return problem
    if not _answers():
        return f"The display {display} does not answer. Set DISPLAY to a running X server. {_NO_WINDOW}"
    return ""


def _answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open: an X server resets when its only client leaves, and would turn Qt away.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
