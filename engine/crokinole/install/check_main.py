"""This module is the child process in which a plugin is checked. It prints one finding to a line."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import msgspec

from crokinole.catalogue.plugins import (
    Plugin,
    describe_contents,
    describe_titles,
    load_plugins,
    locate_plugins,
    with_unpacked_package,
)
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.errors import CrokinoleError
from crokinole.files.toml import text_without_places
from crokinole.install.check_process import CheckRequest, Finding
from crokinole.install.upgrades import stored_files
from crokinole.messages import encode_message, msg
from crokinole.testing.checked_games import checks_for
from crokinole.testing.skill import Caution


def findings(request: CheckRequest) -> Iterator[Finding]:
    """Load the plugin package that `request` names, and yield the result of each check that it asks for.

    These cover its import, any test games, and for an upgrade each saved file that would not open.
    """
    manifest, origin = request.manifest, "source" if request.games else "installed"
    located = with_unpacked_package(locate_plugins(), manifest, Path(request.code), origin)
    registry = PluginRegistry(load_plugins(located))
    count = len(manifest.entries)
    for plugin in registry.loaded_plugins[-count:]:
        yield _loading_finding(plugin, registry, with_warnings=bool(request.games))
    if request.games:
        yield from _game_findings(registry.loaded_plugins[-count:], registry, request)
    if request.upgrade:
        for file in stored_files():
            if fault := file.fault(registry):
                yield Finding(file.description, fault, breaks=str(file.path))


def _loading_finding(plugin: Plugin, registry: PluginRegistry, with_warnings: bool) -> Finding:
    """Return the result of checking a plugin's import: what it provides and overrides, or its error."""
    if plugin.error:
        fault = msg(
            "the plugin {plugin} did not load: {reason}", plugin=repr(plugin.name), reason=plugin.error
        )
        return Finding(msg("loading it"), fault)
    built_in = {name for other in registry.loaded_plugins if other.is_built_in for name in other.names}
    hides = tuple(name for name in plugin.names if name in built_in)
    warnings = "; ".join(plugin.warnings) if with_warnings else ""
    return Finding(describe_contents(plugin), warnings, hides=hides, titles=describe_titles(plugin))


def _game_findings(
    plugins: tuple[Plugin, ...], registry: PluginRegistry, request: CheckRequest
) -> Iterator[Finding]:
    """Play test games with these plugins, and yield each check's result, stopping at the first failure."""
    for plugin in plugins:
        for description, check in checks_for(plugin, registry, request.games):
            try:
                remark = check()
            except CrokinoleError as error:
                if request.debug:
                    traceback.print_exc()
                yield Finding(description, text_without_places(error, [description]))
                return
            if isinstance(remark, Caution):
                yield Finding(description, warning=remark.text)
            else:
                yield Finding(description, skipped=remark or "")


def main() -> None:
    """Run the plugin checks that the JSON in `sys.argv[1]` asks for, and print each result as JSON."""
    request = msgspec.json.decode(sys.argv[1], type=CheckRequest)
    with os.fdopen(os.dup(1), "wb", buffering=0) as out, plugin_watchdog():
        os.dup2(2, 1)  # whatever the plugin prints is no finding
        for finding in findings(request):
            out.write(json.dumps(msgspec.to_builtins(finding, enc_hook=encode_message)).encode() + b"\n")
        out.write(b"{}\n")


if __name__ == "__main__":
    main()
