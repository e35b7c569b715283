"""What goes into a bundle, and what stays out."""

import re
from pathlib import Path, PurePosixPath

# Python can reach these, and the app never does. Without OpenSSL, hashlib uses Python's own SHA-256.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL", "ssl", "_ssl", "_hashlib", "bz2", "lzma", "_zstd"),
    *("readline", "curses", "tkinter", "pydoc", "unittest", "doctest", "pdb", "setuptools", "multiprocessing"),
    # No picture is an AVIF, and Pillow neither writes text nor shows anything.
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageQt", "numpy"),
    # PyInstaller would add this itself, and then take its own cache for stale.
    "__main__",
]
_SOURCES = {".c", ".h", ".pxd", ".pxi", ".pyi", ".pyx"}
_QT_LIBRARIES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
_QT_PLUGINS = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qoffscreen", "qsvg", "qsvgicon", "qjpeg"),
    # Linux: the desktop's file dialogs, accents and input methods, and a Wayland window's frame.
    *("qgtk3", "qxdgdesktopportal", "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("xdg-shell", "adwaita", "bradient"),
}
# Of a Linux system's libraries, those that a desktop may lack. The rest must match its own fonts and drivers.
_FROM_LINUX = re.compile(r"lib(python|sqlite3|ffi|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")
# Windows 10 has its own C runtime, and the app draws nothing with OpenGL.
_NOT_FOR_WINDOWS = re.compile(r"api-ms-win-|ucrtbase\.|opengl32sw\.|d3dcompiler", re.IGNORECASE)


def modules(package: Path) -> list[str]:
    """Every module of the app, since many are imported only when first wanted."""
    files = sorted(file for file in package.rglob("*.py") if not file.stem.startswith("__"))
    return [".".join(file.relative_to(package.parent).with_suffix("").parts) for file in files]


def resources(folder: Path) -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.suffix not in (".py", ".pyc"))
    return [(str(file), str(file.parent.relative_to(folder.parent))) for file in files]


def wanted(place: str, source: str) -> bool:
    """Whether a file that PyInstaller found at `source` is to be put at `place`."""
    path = PurePosixPath(place.replace("\\", "/"))
    if "translations" in path.parts or path.suffix in _SOURCES or _NOT_FOR_WINDOWS.match(path.name):
        return False
    if "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    # As Linux and Windows name a library, then as macOS names a framework and the link to it.
    if library := re.search(r"Qt6(\w+)\.(?:so|dll)|Qt(\w+)\.framework|^Qt(\w+)$", str(path)):
        return any(name in _QT_LIBRARIES for name in library.groups())
    if re.match(r"(/usr)?/lib(64)?/([\w-]+-linux-\w+/)?lib[^/]+$", source):
        return bool(_FROM_LINUX.match(path.name))
    return True
