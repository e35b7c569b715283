"""Takes all the pictures in docs/pictures again, by playing docs/first-battle.md."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, install_packages, set_up

if __name__ == "__main__":
    set_up("test")
    if not shutil.which("chromium") and not install_packages(["chromium"]):
        sys.exit("The pictures of the report and the phones need Chromium.")
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    sys.exit(subprocess.call([PYTHON, "-m", "tests.pictures", ROOT / "docs/pictures"], cwd=ROOT, env=offscreen))
