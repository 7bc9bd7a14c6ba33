"""This module checks what a plugin needs besides the game, and says how to install what is missing."""

import json
import platform
import sys
from importlib.metadata import PackageNotFoundError, distribution, version
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from crokinole.errors import BadInput
from crokinole.install.command_line import as_typed
from crokinole.install.packages import Package
from crokinole.messages import join_text, msg


class MissingLibraries(BadInput):
    """`MissingLibraries` names the `libraries` that a plugin needs, and how to install it from `source`."""

    def __init__(self, libraries: str, source: str) -> None:
        problem = msg("it needs {libraries}, which the game does not have.", libraries=libraries)
        super().__init__(join_text(" ", [problem, _advice_on_libraries(source)]))
        self.libraries = libraries


def check_requirements(package: Package, path: Path) -> None:
    """Raise BadInput if the package at `path` needs another Python, another release or a missing library."""
    try:
        python, needs = SpecifierSet(package.requires_python), list(map(Requirement, package.requires))
    except (InvalidRequirement, InvalidSpecifier) as error:
        raise BadInput(msg("its requirements cannot be read: {reason}", reason=error)) from error
    running = platform.python_version()
    if not python.contains(running.rstrip("+"), prereleases=True):
        raise BadInput(
            msg("it needs Python {needed}, and the game runs on {running}", needed=python, running=running)
        )
    unmet = [need for need in needs if not _is_met(need)]
    for need in unmet:
        if canonicalize_name(need.name) == "crokinole":
            raise BadInput(
                msg(
                    "it needs {needed}, and this is crokinole {version}",
                    needed=need,
                    version=version("crokinole"),
                )
            )
    if unmet:
        source = path.parent if path.name == "pyproject.toml" else path
        raise MissingLibraries(", ".join(map(str, unmet)), str(source.absolute()))


def _is_met(need: Requirement) -> bool:
    """Return whether a requirement is installed in a version that suits, or does not apply here."""
    if need.marker and not need.marker.evaluate({"extra": ""}):
        return True
    try:
        return need.specifier.contains(version(need.name), prereleases=True)
    except PackageNotFoundError:
        return False


def _advice_on_libraries(plugin: str) -> str:
    """Return the advice on how to install the `plugin` at a path or an address, with its libraries."""
    if getattr(sys, "frozen", False):
        return msg("The download cannot add libraries. To play it, install the game with Python.")
    advice = msg(
        "To install it with all that it needs, use the command for the tool that installed the game. "
        "With uv, repeat any earlier --with too."
    )
    commands = [
        as_typed("uv", "tool", "install", _requirement_for_game(), "--with", plugin),
        as_typed("pipx", "inject", "crokinole", plugin),
        as_typed(sys.executable, "-m", "pip", "install", plugin),
    ]
    return join_text("\n  ", [advice, *commands])


def _requirement_for_game() -> str:
    """Return the pip requirement string that reinstalls crokinole from the source that it came from."""
    source = json.loads(distribution("crokinole").read_text("direct_url.json") or "{}")
    if vcs := source.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        return f"crokinole @ {vcs['vcs']}+{source['url']}{revision}"
    return f"crokinole @ {source['url']}" if source else "crokinole"
