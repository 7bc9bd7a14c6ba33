"""This module checks a plugin in a child process, where a crash or a hang harms nothing."""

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
from crokinole.files.codec import decode_json
from crokinole.files.python_command import python_command
from crokinole.files.scratch import scratch_folder
from crokinole.install.claims import Claims
from crokinole.install.packages import unpack
from crokinole.install.requirements import check_requirements
from crokinole.messages import Text, msg

# The watchdog stops most hangs sooner, and says which hook it was. These stop the rest.
IMPORT_SECONDS: Final = 30.0
GAME_SECONDS: Final = 180.0


class CheckRequest(msgspec.Struct):
    """A `CheckRequest` tells the child process which unpacked package to check, and how far."""

    manifest: Manifest
    code: str
    games: int  # seeds to play for each way of playing it; with none, it is only imported
    debug: bool = False
    upgrade: bool = False  # whether to try the user's presets and saved games with it


class Finding(msgspec.Struct):
    """A `Finding` is what one check tried, and what went wrong if anything did. An empty one is the last."""

    description: Text = ""  # of what was tried
    fault: Text = ""
    skipped: Text = ""  # why it was not tried
    hides: tuple[str, ...] = ()  # the names that the plugin takes from built-in variants and presets
    breaks: str = ""  # the path of a preset or saved game that `fault` is about
    warning: Text = ""  # what is no fault, but should be looked at
    titles: Text = ""  # what a plugin that loaded provides, in players' words


class UnpackedPackage(NamedTuple):
    """An `UnpackedPackage` has had none of its code run. Its folder `code` may be moved away."""

    manifest: Manifest
    code: Path
    claims: Claims


@contextmanager
def unpacked(path: Path, parent: Path | None = None) -> Iterator[UnpackedPackage]:
    """Unpack the plugin package at `path` into a temporary folder for the block, and yield its details.

    That folder is inside `parent`, if it is given.

    Raise BadInput if it is no plugin, or needs something that is not here.
    """
    with ExitStack() as stack:
        try:
            where, mode = (parent, 0o777) if parent else (Path(tempfile.gettempdir()), 0o700)
            scratch = stack.enter_context(scratch_folder(where, "unpacking", mode))
            code = Path(scratch, CODE_PREFIX + secrets.token_hex(4))
            package, claims = unpack(path, Path(scratch, "archive"), code)
        except OSError as error:
            raise BadInput(msg("cannot be unpacked ({reason})", reason=error)) from error
        check_requirements(package, path)
        manifest = Manifest(
            format=FORMAT.newest,
            package=package.name,
            version=claims.version,
            entries=package.entries,
            code=code.name,
        )
        yield UnpackedPackage(manifest, code, claims)


def run_checks(request: CheckRequest) -> Generator[Finding, None, None]:
    """Check a plugin package in a child process, and yield each check's result: its import, then games.

    A crash or a timeout is yielded as a failed check.
    """
    names = ", ".join(map(repr, request.manifest.entries))
    command = python_command("crokinole.install.check_main", msgspec.json.encode(request).decode())
    hidden, seconds = subprocess.DEVNULL, IMPORT_SECONDS
    errors = None if request.debug or request.games else hidden
    with subprocess.Popen(command, stdin=hidden, stdout=subprocess.PIPE, stderr=errors) as child:
        try:
            while line := _next_line(child, seconds):
                finding = decode_json(line, Finding)
                if not finding.description:
                    return
                yield finding
                seconds = GAME_SECONDS if request.games or request.upgrade else seconds
            if line is None:
                fault = msg(
                    "the plugin {plugin} did not answer in {seconds:g} s", plugin=names, seconds=seconds
                )
            else:
                fault = msg(
                    "the plugin {plugin} crashed (exit status {status})", plugin=names, status=child.wait()
                )
            yield Finding(msg("running it"), fault)
        finally:
            child.kill()


def _next_line(child: "subprocess.Popen[bytes]", seconds: float) -> bytes | None:
    """Return the child's next line, or b"" if it has ended. After `seconds`, kill it and return None."""
    timed_out = threading.Event()

    def stop() -> None:
        timed_out.set()
        child.kill()

    timer = threading.Timer(seconds, stop)
    timer.start()
    try:
        line = child.stdout.readline() if child.stdout else b""
    finally:
        timer.cancel()
    return None if timed_out.is_set() else line
