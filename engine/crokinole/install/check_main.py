"""The child process in which a plugin is checked. It prints one finding to a line."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import msgspec

from crokinole.catalogue.plugins import Plugin, load_plugins, locate_plugins, provided, with_unpacked_package
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.watchdog import watching
from crokinole.errors import CrokinoleError
from crokinole.install.check_process import Finding, Request
from crokinole.install.upgrades import kept
from crokinole.testing.checked_games import checks_for


def findings(request: Request) -> Iterator[Finding]:
    manifest, code = request.manifest, Path(request.code)
    registry = PluginRegistry(
        load_plugins(
            with_unpacked_package(
                locate_plugins(), manifest, code, "source" if request.games else "installed"
            )
        )
    )
    tried = registry.plugins[-len(manifest.entries) :]
    for plugin in tried:
        fault = plugin.error and f"the plugin {plugin.name!r} did not load: {plugin.error}"
        yield Finding(
            provided(plugin) or "loading it", fault or "; ".join(plugin.warnings if request.games else ())
        )
    if request.games:
        yield from _games(tried, registry, request)
    if request.upgrade:
        yield from (
            Finding(it.what, fault, breaks=str(it.path)) for it in kept() if (fault := it.fault(registry))
        )


def _games(tried: tuple[Plugin, ...], registry: PluginRegistry, request: Request) -> Iterator[Finding]:
    for plugin in tried:
        for what, check in checks_for(plugin, registry, request.games):
            try:
                skipped = check()
            except CrokinoleError as error:
                if request.debug:
                    traceback.print_exc()
                yield Finding(what, str(error))
                return
            yield Finding(what, skipped=skipped or "")


def main() -> None:
    request = msgspec.json.decode(sys.argv[1], type=Request)
    with os.fdopen(os.dup(1), "wb", buffering=0) as out, watching():
        os.dup2(2, 1)  # whatever the plugin prints is no finding
        for finding in findings(request):
            out.write(json.dumps(msgspec.to_builtins(finding)).encode() + b"\n")
        out.write(b"{}\n")


if __name__ == "__main__":
    main()
