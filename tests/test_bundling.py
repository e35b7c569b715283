"""What a bundle is made of. scripts/bundle.py tries the bundle itself."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from scripts.bundling import contents, icons, notices
from sedan_assistant.storage.shipped import RESOURCES


@pytest.mark.parametrize(
    ("place", "kept"),
    [
        ("PySide6/Qt/lib/libQt6Svg.so.6", True),
        ("libQt6Quick.so.6", False),
        ("PySide6\\QtWidgets.pyd", True),
        ("PySide6\\Qt6Network.dll", False),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\opengl32sw.dll", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtPdf.framework/Resources", False),
        ("QtPdf", False),
        ("PySide6/Qt/translations/qt_fr.qm", False),
    ],
)
def test_only_the_parts_of_qt_in_use_go_in(place, kept):
    assert contents.wanted(place, f"/venv/{place}") == kept


@pytest.mark.parametrize(("name", "kept"), [("libxcb-cursor.so.0", True), ("libfontconfig.so.1", False)])
def test_a_linux_desktop_keeps_its_own_libraries(name, kept):
    assert contents.wanted(name, f"/lib/x86_64-linux-gnu/{name}") == kept


def test_the_icons_are_files_that_qt_can_read():
    svg = RESOURCES / "art/icon.svg"
    for data in (icons.ico(svg), icons.icns(svg)):
        image = QImage.fromData(data)
        assert image.width() >= 16 and image.pixelColor(image.width() // 2, image.height() // 2).alpha() == 255


def test_the_fonts_go_in_with_their_licences(tmp_path, monkeypatch):
    fonts = {path.name for path in (RESOURCES / "fonts").glob("*.ttf")}
    assert fonts and fonts <= {Path(file).name for file, _ in contents.resources(RESOURCES)}
    # Only the Python that builds a bundle need have a licence file, and PyInstaller.
    monkeypatch.setattr(notices, "_python_licence", lambda: RESOURCES.parent / "LICENSE")
    monkeypatch.setattr(notices, "_of_wheels", lambda modules: ())
    notices.gather(tmp_path / "licences", [], [])
    for family in {name.partition("-")[0] for name in fonts}:
        assert "SIL Open Font License" in (tmp_path / "licences" / f"{family}.txt").read_text("utf-8")


def test_the_decoders_of_photographs_go_in_with_their_licences(tmp_path, monkeypatch):
    assert not {"pi_heif", "_pi_heif", "PIL._webp", "PIL._imagingcms"} & set(contents.UNUSED_MODULES)
    libraries = [
        file for file in metadata.files("pi-heif") if file.name.startswith(("_pi_heif", "libheif", "libde265"))
    ]
    assert len(libraries) >= 3 and all(contents.wanted(str(file), str(file.locate())) for file in libraries)
    monkeypatch.setattr(notices, "_python_licence", lambda: RESOURCES.parent / "LICENSE")
    notices.gather(tmp_path / "licences", ["pi_heif.as_plugin"], [])
    (folder,) = tmp_path.glob("licences/pi-heif *")
    assert {file.name for file in folder.iterdir()} >= {"LICENSE.txt", "LICENSES_bundled.txt"}
    assert "libheif and libde265" in (folder.parent / "README.txt").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="it is a script for Linux desktops")
def test_the_menu_entry_claims_games_and_no_other_programs_files(tmp_path):
    root = Path(__file__).parent.parent
    app = shutil.copytree(root / "scripts/bundling/linux", tmp_path / "app")
    shutil.copy(root / "resources/art/icon.svg", app / "sedan-assistant.svg")
    subprocess.run(["sh", app / "add-to-menu.sh"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    entry = (tmp_path / "applications/sedan-assistant.desktop").read_text().splitlines()
    assert "MimeType=application/x-sedan-game;" in entry
