"""What it costs to refuse a hostile file, beside `crokinole list`: python tests/benchmarks/files.py"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from cli.running import COMMAND
from storage.hostile import HOSTILE


def cost(*words):
    """Its exit status, seconds and peak megabytes."""
    began = time.perf_counter()
    child = subprocess.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    return os.waitstatus_to_exitcode(status), time.perf_counter() - began, used.ru_maxrss / 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROKINOLE_HOME"] = folder
        _, plain, least = cost("list")
        print(f"list: {plain:.2f} s, {least:.0f} MB")
        for name, (command, _, _, content) in HOSTILE.items():
            size = Path(folder, name).write_bytes(content())
            status, seconds, most = cost(command, Path(folder, name))
            print(
                f"{name}, {size / 1000:,.0f} KB: exit {status}, "
                f"{seconds:.2f} s ({seconds / plain:.1f}×), {most:.0f} MB ({most / least:.1f}×)"
            )


if __name__ == "__main__":
    main()
