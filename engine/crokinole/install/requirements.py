"""What a plugin needs besides the game, and the command that installs it with that."""

import json
import platform
import sys
from importlib.metadata import PackageNotFoundError, distribution, version
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from crokinole.errors import BadInput
from crokinole.files.toml import read_toml
from crokinole.install.command_line import as_typed
from crokinole.install.packages import Package


def check_requirements(package: Package, path: Path) -> None:
    try:
        python, needs = SpecifierSet(package.requires_python), list(map(Requirement, package.requires))
    except (InvalidRequirement, InvalidSpecifier) as error:
        raise BadInput(f"its requirements cannot be read: {error}") from error
    if not python.contains(platform.python_version().rstrip("+"), prereleases=True):
        raise BadInput(f"it needs Python {python}, and the game runs on {platform.python_version()}")
    unmet = [need for need in needs if not _met(need)]
    for need in unmet:
        if canonicalize_name(need.name) == "crokinole":
            raise BadInput(f"it needs {need}, and this is crokinole {version('crokinole')}")
    if unmet:
        advice = "The download cannot add libraries. To play it, install the game with Python."
        if not getattr(sys, "frozen", False):
            command = command_for(path, package.name, Path(sys.prefix))
            advice = f"This installs it with all that it needs:\n  {command}"
        raise BadInput(f"it needs {', '.join(map(str, unmet))}, which the game does not have. {advice}")


def _met(need: Requirement) -> bool:
    if need.marker and not need.marker.evaluate({"extra": ""}):
        return True
    try:
        return need.specifier.contains(version(need.name), prereleases=True)
    except PackageNotFoundError:
        return False


def command_for(path: Path, name: str, environment: Path) -> str:
    """The command that adds the package at `path` to the game's environment, by the tool that made it."""
    plugin = str((path.parent if path.name == "pyproject.toml" else path).absolute())
    if (environment / "uv-receipt.toml").is_file():
        # uv keeps only what its latest command named, so name again what is there.
        there = read_toml(environment / "uv-receipt.toml").get("tool", {}).get("requirements", [])
        kept = [it["name"] for it in there if it["name"] not in ("crokinole", canonicalize_name(name))]
        words = ["uv", "tool", "install", _source_of("crokinole")]
        words += [word for extra in (*map(_source_of, kept), plugin) for word in ("--with", extra)]
    elif (environment / "pipx_metadata.json").is_file():
        words = ["pipx", "inject", environment.name, plugin]
    elif find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install", plugin]
    else:
        words = ["uv", "pip", "install", "--python", sys.executable, plugin]
    return as_typed(*words)


def _source_of(name: str) -> str:
    """A requirement for the package, from the place that it came from."""
    try:
        source = json.loads(distribution(name).read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return name
    if vcs := source.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        return f"{name} @ {vcs['vcs']}+{source['url']}{revision}"
    return f"{name} @ {source['url']}" if source else name
