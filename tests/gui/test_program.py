"""The real program in its own process, on a real X server."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SESSION = """
"$0" main.py "$@" & program=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Margin Lab')
xdotool windowfocus --sync $window mousemove --window $window 600 400 click 1 sleep 0.3 key space sleep 0.7 key ctrl+q
wait $program
"""


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb, which scripts/test installs on Debian")
@pytest.mark.parametrize("options", [[], ["--algorithm", "kernel-svm"]])
def test_it_starts_and_closes_cleanly(options):
    done = subprocess.run(
        ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "sh", "-c", SESSION, sys.executable, *options],
        cwd=ROOT,
        env=os.environ | {"QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
