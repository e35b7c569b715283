"""Sets everything up and runs the tests. Arguments go to pytest."""

import shutil
import subprocess
import sys
from pathlib import Path

from environment import PYTHON, ROOT, install_packages, set_up

# These Debian packages check the phones' pages against old browsers. Each is known by a file of its own.
CHECKERS = {
    "node-acorn": Path("/usr/share/nodejs/acorn/dist/acorn.js"),
    "node-mdn-browser-compat-data": Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json"),
}

if __name__ == "__main__":
    set_up("test")
    # Without these, the tests that drive a real window or a real browser are skipped.
    browser = () if shutil.which("google-chrome") or shutil.which("chromium-browser") else ("chromium",)
    install_packages([tool.lower() for tool in ("Xvfb", "xdotool", *browser) if not shutil.which(tool)])
    install_packages([package for package, file in CHECKERS.items() if not file.exists()])
    sys.exit(subprocess.call([str(PYTHON), "-m", "pytest", *(sys.argv[1:] or ["-n", "2"])], cwd=ROOT))
