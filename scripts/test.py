"""Sets everything up and runs the tests. Arguments go to pytest."""

import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, install_packages, set_up

if __name__ == "__main__":
    set_up("test")
    # Without these, the tests that drive a real window or a real browser are skipped.
    browser = () if shutil.which("google-chrome") or shutil.which("chromium-browser") else ("chromium",)
    install_packages([tool.lower() for tool in ("Xvfb", "xdotool", *browser) if not shutil.which(tool)])
    sys.exit(subprocess.call([str(PYTHON), "-m", "pytest", *(sys.argv[1:] or ["-n", "2"])], cwd=ROOT))
