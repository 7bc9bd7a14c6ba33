"""A real Mosquitto of the tests' own, on 127.0.0.1. Scripts may use it too:

with Mosquitto() as relay:
    print(relay.url)
"""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = shutil.which(
    "mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/usr/local/sbin"])
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Mosquitto:
    """A relay at `url`, whose `scheme` is mqtt, mqtts or wss. `lines` are added to its configuration.

    To trust the last two, set SSL_CERT_FILE to `authority`. Their certificate is for `names`.
    What it keeps outlasts `stop` and `kill`, but not `wipe`.
    """

    def __init__(self, scheme="mqtt", lines=(), names=("127.0.0.1",)):
        self.scheme, self.lines, self.port = scheme, list(lines), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="mosquitto-"))
        self.authority, self.log = self.folder / "authority.pem", self.folder / "log.txt"
        self.process = None
        if scheme != "mqtt":
            import trustme

            authority = trustme.CA()
            authority.cert_pem.write_to_path(self.authority)
            certificate = authority.issue_cert(*names)
            certificate.cert_chain_pems[0].write_to_path(self.folder / "certificate.pem")
            certificate.private_key_pem.write_to_path(self.folder / "key.pem")

    @property
    def url(self):
        return f"{self.scheme}://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)

    def configuration(self):
        lines = [
            f"user {getpass.getuser()}",  # or root becomes `mosquitto`, who cannot read the folder
            "allow_anonymous true",
            "persistence true",
            f"persistence_location {self.folder}/",
            "autosave_on_changes true",
            "autosave_interval 1",
        ]
        if self.scheme == "wss":  # Mosquitto 2.0 does not start with WebSockets alone
            lines += [f"listener 0 {self.folder}/socket"]
        lines += [f"listener {self.port} 127.0.0.1"]
        if self.scheme == "wss":
            lines += ["protocol websockets", "socket_domain ipv4"]
        if self.scheme != "mqtt":
            lines += [f"certfile {self.folder}/certificate.pem", f"keyfile {self.folder}/key.pem"]
        return "\n".join([*lines, *self.lines, ""])

    def start(self):
        """Start it, on the same port as before, and wait until it listens."""
        if self.process:
            return
        (self.folder / "mosquitto.conf").write_text(self.configuration())
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [PROGRAM, "-c", self.folder / "mosquitto.conf"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        give_up = time.monotonic() + 30
        while " running" not in self.log.read_text():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"Mosquitto did not start:\n{self.log.read_text()}")
            time.sleep(0.005)

    def stop(self):
        """End it in good order."""
        self.process.terminate()
        self.process.wait()
        self.process = None

    def kill(self):
        """End it at once, as a power cut would."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def wipe(self):
        """Make it forget every message. If it is running, it is killed and started again."""
        was_running = self.process is not None
        self.kill()
        for path in self.folder.glob("mosquitto.db*"):
            path.unlink()
        if was_running:
            self.start()
