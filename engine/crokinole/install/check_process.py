"""Checking a plugin in a child process, where a crash or a hang harms nothing."""

import secrets
import subprocess
import tempfile
import threading
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from crokinole.catalogue.installed import CODE_PREFIX, FORMAT, Manifest
from crokinole.errors import BadInput
from crokinole.files.python_command import python_command
from crokinole.files.scratch import scratch_folder
from crokinole.install.claims import Claims
from crokinole.install.packages import unpack
from crokinole.install.requirements import check_requirements

# The watchdog stops most hangs sooner, and says which hook it was. These stop the rest.
IMPORT_SECONDS: Final = 30.0
GAME_SECONDS: Final = 180.0


class Request(msgspec.Struct):
    manifest: Manifest
    code: str
    games: int  # seeds to play for each way of playing it; with none, it is only imported
    debug: bool = False
    upgrade: bool = False  # whether to try the user's presets and saved games with it


class Finding(msgspec.Struct):
    """What was tried, and what went wrong if anything did. An empty one ends the checks."""

    what: str = ""
    fault: str = ""
    skipped: str = ""  # why it was not tried
    breaks: str = ""  # the path of a preset or saved game that `fault` is about


class Staged(NamedTuple):
    """A staged package is unpacked, with none of its code run. Its folder `code` may be moved away."""

    manifest: Manifest
    code: Path
    claims: Claims


@contextmanager
def staged(path: Path, parent: Path | None = None) -> Iterator[Staged]:
    """Unpack the package at `path` into a scratch folder, within `parent` or the system's own."""
    with ExitStack() as stack:
        try:
            where, mode = (parent, 0o777) if parent else (Path(tempfile.gettempdir()), 0o700)
            scratch = stack.enter_context(scratch_folder(where, "unpacking", mode))
            code = Path(scratch, CODE_PREFIX + secrets.token_hex(4))
            package, claims = unpack(path, Path(scratch, "archive"), code)
        except OSError as error:
            raise BadInput(f"cannot be unpacked ({error})") from error
        check_requirements(package, path)
        manifest = Manifest(
            format=FORMAT.newest,
            package=package.name,
            version=claims.version,
            entries=package.entries,
            code=code.name,
        )
        yield Staged(manifest, code, claims)


def run_checks(request: Request) -> Generator[Finding, None, None]:
    """The findings as they come: first on the import, then on each game that is played."""
    who = "the plugin " + ", ".join(map(repr, request.manifest.entries))
    command = python_command("crokinole.install.check_main", msgspec.json.encode(request).decode())
    hidden, seconds = subprocess.DEVNULL, IMPORT_SECONDS
    errors = None if request.debug or request.games else hidden
    with subprocess.Popen(command, stdin=hidden, stdout=subprocess.PIPE, stderr=errors) as child:
        try:
            while line := _next_line(child, seconds):
                finding = msgspec.json.decode(line, type=Finding)
                if not finding.what:
                    return
                yield finding
                seconds = GAME_SECONDS if request.games or request.upgrade else seconds
            stopped = (
                f"did not answer in {seconds:g} s"
                if line is None
                else f"crashed (exit status {child.wait()})"
            )
            yield Finding("running it", f"{who} {stopped}")
        finally:
            child.kill()


def _next_line(child: "subprocess.Popen[bytes]", seconds: float) -> bytes | None:
    """Its next line, an empty one if it has ended, or None if it had to be stopped."""
    late = threading.Event()

    def stop() -> None:
        late.set()
        child.kill()

    timer = threading.Timer(seconds, stop)
    timer.start()
    try:
        line = child.stdout.readline() if child.stdout else b""
    finally:
        timer.cancel()
    return None if late.is_set() else line
