"""What the tests under Wine share. PERIGEE names a stand-in for perigee.exe, and PERIGEE_NATIVE the one for Linux."""

import os
import subprocess
from pathlib import Path

from harness import NO_DISPLAY, PATIENCE, ProjectTest

NATIVE, EXE = os.environ["PERIGEE_NATIVE"], os.environ["PERIGEE_EXE"]
DESKTOP = NO_DISPLAY | {"DISPLAY": os.environ["WINE_DISPLAY"]}
USERS = Path(os.environ["WINEPREFIX"]) / "drive_c/users"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WineTest(ProjectTest):
    env = DESKTOP

    def output(self, *command, status=0):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, status, f"{command}:\n{done.stdout}")
        return done.stdout
