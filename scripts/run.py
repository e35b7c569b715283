"""Sets everything up and starts the app. Arguments go to sedan-assistant."""

import os
import subprocess
import sys

from environment import PYTHON, set_up

if __name__ == "__main__":
    set_up()
    command = [str(PYTHON), "-m", "sedan_assistant", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
