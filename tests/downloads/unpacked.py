"""A download that has been unpacked, run as its user would run it: with Wine, if it is for Windows."""

import os
import signal
import ssl
import struct
import subprocess
import threading
import time
from contextlib import suppress
from hashlib import sha1

from crokinole.storage.records import read_record

PATIENCE = 120  # seconds
_CERTIFICATE_PROPERTY = 0x20  # in Windows' stored form of a certificate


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

    def _start(self, program, words, stderr=subprocess.STDOUT):
        command = (
            ["wine", self.folder / f"{program}.exe"] if self.system == "windows" else [self.folder / program]
        )
        if str(self.folder) in self.env["PATH"].split(os.pathsep):
            command = [program]  # by its bare name, as its user would type it
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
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

    def start(self, *words):
        """The command line, left running."""
        return Running(self._start("crokinole-cli", words, stderr=subprocess.PIPE))

    def trust(self, certificate):
        """Have the download's system trust an authority, as the owner of a club's network would."""
        if self.system == "linux":
            self.env["SSL_CERT_FILE"] = str(certificate)
            return
        data = ssl.PEM_cert_to_DER_cert(certificate.read_text())
        blob = struct.pack("<3I", _CERTIFICATE_PROPERTY, 1, len(data)) + data
        thumbprint = sha1(data).hexdigest().upper()
        key = rf"HKCU\Software\Microsoft\SystemCertificates\Root\Certificates\{thumbprint}"
        command = ["wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob.hex(), "/f"]
        subprocess.run(command, env=self.env, check=True, timeout=PATIENCE, stdout=subprocess.DEVNULL)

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
        self._children.clear()


class Running:
    """A command under way. `out` and `err` are the lines that it has printed so far."""

    def __init__(self, child):
        self.child, self.out, self.err = child, [], []
        for pipe, lines in ((child.stdout, self.out), (child.stderr, self.err)):
            # The reader has its own descriptor, since `stop` closes the pipe.
            text = os.fdopen(os.dup(pipe.fileno()), encoding="utf-8")
            threading.Thread(target=self._read, args=(text, lines), daemon=True).start()

    @staticmethod
    def _read(text, lines):
        with text:
            for line in text:
                lines.append(line.rstrip("\n"))

    def line(self, number):
        """One line of its output, once that has been printed."""
        until(lambda: len(self.out) > number or self.child.poll())  # or it has failed
        assert len(self.out) > number, self.err
        return self.out[number]

    def says(self, words):
        """Whether it has put these words on standard error."""
        return any(words in line for line in self.err)


def until(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return result
