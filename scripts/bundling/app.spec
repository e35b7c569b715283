"""PyInstaller's recipe, for every system. Run it through scripts/bundle.py."""

import sys
from pathlib import Path

ROOT, WORK = Path(SPECPATH).parent.parent, Path(workpath)
sys.path[:0] = [str(ROOT), str(ROOT / "scripts")]

from bundling import contents, icons, notices

from sedan_assistant import __version__

found = Analysis(
    [str(ROOT / "sedan_assistant/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(ROOT / "sedan_assistant"),
    datas=contents.resources(ROOT / "resources"),
    excludes=contents.UNUSED_MODULES,
)
files = [
    (place, source, kind) for place, source, kind in found.binaries + found.datas if contents.wanted(place, source)
]
notices.gather(WORK / "licences", [name for name, _, _ in found.pure], [source for _, source, _ in files])
code, svg = PYZ(found.pure), ROOT / "resources/art/icon.svg"


def program(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    (icon := WORK / "icon.ico").write_bytes(icons.ico(svg))
    windowed = program("Sedan Assistant", console=False, icon=str(icon))
    COLLECT(windowed, program("sedan-assistant", icon=str(icon)), files, name="Sedan Assistant")
elif sys.platform == "darwin":
    (icon := WORK / "icon.icns").write_bytes(icons.icns(svg))
    game = "org.sedan-assistant.game"
    BUNDLE(
        COLLECT(
            program("sedan-assistant", console=False),
            files,
            Tree(str(WORK / "licences"), "licences"),
            name="sedan-assistant",
        ),
        name="Sedan Assistant.app",
        icon=str(icon),
        bundle_identifier="org.sedan-assistant.app",
        version=__version__,
        info_plist={
            # Qt's libraries need this, though their wheel is tagged 14.0.
            "LSMinimumSystemVersion": "14.4",
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Game",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [game],
                },
                # Other programs' files end in .toml too, so the app only offers to open them.
                {
                    "CFBundleTypeName": "Scenario",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": ["toml"],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": game,
                    "UTTypeDescription": "Sedan Assistant game",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["sedan"]},
                }
            ],
        },
    )
else:
    COLLECT(program("sedan-assistant"), files, name="sedan-assistant")
