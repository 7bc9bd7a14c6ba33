"""The child process in which a plugin is checked. It prints one finding to a line."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from crokinole.catalogue.installed import import_from
from crokinole.catalogue.plugins import Found, Plugin, load_plugins, locate_plugins, provided
from crokinole.catalogue.shelf import Shelf
from crokinole.catalogue.watchdog import watching
from crokinole.errors import CrokinoleError
from crokinole.install.check_process import Finding, Request
from crokinole.testing.checked_games import checks_for


def findings(request: Request) -> Iterator[Finding]:
    manifest, code = request.manifest, Path(request.code)
    found = [it for it in locate_plugins() if not _is_earlier_copy(it.plugin, request)]
    if request.games:
        # An author's working copy is checked even if the environment has the module too.
        sys.path.insert(0, str(code))
    found += [
        Found(Plugin(name, manifest.version, "installed"), partial(import_from, code, target), code)
        for name, target in manifest.entries.items()
    ]
    shelf = Shelf(load_plugins(found))
    tried = shelf.plugins[-len(manifest.entries) :]
    for plugin in tried:
        fault = plugin.error and f"the plugin {plugin.name!r} did not load: {plugin.error}"
        yield Finding(provided(plugin) or "loading it", fault)
    if request.games:
        yield from _games(tried, shelf, request.games)


def _is_earlier_copy(plugin: Plugin, request: Request) -> bool:
    same = plugin.package == request.manifest.package or plugin.name in request.manifest.entries
    return same and plugin.origin != "built in"


def _games(tried: tuple[Plugin, ...], shelf: Shelf, games: int) -> Iterator[Finding]:
    for plugin in tried:
        for what, check in checks_for(plugin, shelf, games):
            try:
                remark = check()
            except CrokinoleError as error:
                traceback.print_exc()
                yield Finding(what, str(error))
                return
            yield Finding(f"{what}: {remark}" if remark else what)


def main() -> None:
    request = msgspec.json.decode(sys.argv[1], type=Request)
    with os.fdopen(os.dup(1), "wb", buffering=0) as out, watching():
        os.dup2(2, 1)  # whatever the plugin prints is no finding
        for finding in findings(request):
            out.write(json.dumps(msgspec.to_builtins(finding)).encode() + b"\n")
        out.write(b"{}\n")


if __name__ == "__main__":
    main()
