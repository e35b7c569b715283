"""Sets everything up, tries mutants of rules/ and dyle/ against the tests, and prints the survivors and the score."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, set_up

VERSION = "3.10.0"
TOOL = ROOT / ".mutants" / f"mutmut-{VERSION}"
# The tool comes last on the path, so that the project's own pytest is the one that runs.
START = f"import sys; sys.path += [{str(ROOT / 'scripts')!r}, {str(TOOL)!r}]; import mutant_run; sys.exit(mutant_run.main())"

if __name__ == "__main__":
    if not hasattr(os, "fork"):
        sys.exit("The mutant run needs fork, which this system lacks. On Windows, use WSL.")
    set_up("test")
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if not TOOL.exists() and subprocess.call([*pip, "--target", str(TOOL), f"mutmut=={VERSION}"]):
        sys.exit("mutmut could not be installed, for the reason that pip gives above. It needs the network once.")
    sys.exit(subprocess.call([str(PYTHON), "-c", START, *sys.argv[1:]], cwd=ROOT))
