"""A download that has been unpacked, run as its user would run it: with Wine, if it is for Windows."""

import os
import signal
import subprocess
import time
from contextlib import suppress

from crokinole.storage.records import read_record

PATIENCE = 120  # seconds


class Unpacked:
    def __init__(self, system, folder, scratch):
        self.system, self.folder, self.scratch, self.home = system, folder, scratch, scratch / "Zoë's games"
        self.env = {it: os.environ[it] for it in ("DISPLAY", "HOME")} | {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
        }
        self.env |= {"CROKINOLE_HOME": self.path(self.home), "ALSOFT_DRIVERS": "null"}
        if system == "windows":
            self.env |= {"WINEPREFIX": os.environ["WINEPREFIX"], "WINEDEBUG": "-all"}
            self.env |= {"WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d"}
        self._children = []

    def path(self, path):
        return "Z:" + str(path).replace("/", "\\") if self.system == "windows" else str(path)

    def _start(self, program, words):
        command = (
            ["wine", self.folder / f"{program}.exe"] if self.system == "windows" else [self.folder / program]
        )
        if str(self.folder) in self.env["PATH"].split(os.pathsep):
            command = [program]  # by its bare name, as its user would type it
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        words = [self.path(it) if isinstance(it, os.PathLike) else str(it) for it in words]
        child = subprocess.Popen([*command, *words], env=self.env, cwd=self.scratch, process_group=0, **pipes)
        self._children.append(child)
        return child

    def run(self, *words, status=0):
        """What the command line prints."""
        child = self._start("crokinole-cli", words)
        said = child.communicate(timeout=PATIENCE)[0].decode()
        assert child.returncode == status, said
        return said

    def open(self, *words):
        """With no words, as a double-click does. Returns once there is a window, with the pointer in it."""
        child = self._start("Crokinole", words)
        until(self.point)
        return child

    def point(self):
        """Whether there is a window to put the pointer in. With no window manager, keys go where it is."""
        windows = self.xdotool("search", "--onlyvisible", "--name", "^Crokinole$").split()
        if windows:
            self.xdotool("mousemove", "--window", windows[0], 5, 120)
        return bool(windows)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout

    def shots(self):
        """Those of the game that is being played, as it was last saved."""
        saved = list(self.home.glob("games/*.json.gz"))
        return [it for it in read_record(saved[0]).entries if it.ruling] if saved else []

    def stroke(self):
        self.xdotool("keydown", "space", "sleep", 0.65, "keyup", "space", "sleep", 0.5)

    def stop(self):
        for child in self._children:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)  # with its box and its workers, which hold its pipe
        if self.system == "windows":  # the prefix is these tests' own
            subprocess.run(["wineserver", "-k"], env=self.env, check=False)
            subprocess.run(["wineserver", "-w"], env=self.env, check=False)
        for child in self._children:
            child.communicate(timeout=PATIENCE)


def until(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return result
