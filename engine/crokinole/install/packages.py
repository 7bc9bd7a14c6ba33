"""This module reads a plugin's wheel, archive or source folder, and copies its code out. It runs none."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_string
from email.utils import getaddresses
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any

import msgspec
from packaging.tags import parse_tag, sys_tags

from crokinole.catalogue.installed import GROUP
from crokinole.errors import BadInput
from crokinole.files.toml import error_context, parse_file
from crokinole.install.archives import WHAT_A_PLUGIN_IS, check_size, extract
from crokinole.install.claims import Claims
from crokinole.messages import join_text, msg


@dataclass(frozen=True)
class Package:
    """A `Package` is what a plugin's wheel or pyproject.toml declares."""

    name: str
    version: str
    entries: dict[str, str]  # the module of each plugin, by name
    requires: tuple[str, ...]
    requires_python: str
    author: str
    description: str
    home_page: str


class _Author(msgspec.Struct):
    """An `_Author` is one of the `authors` in pyproject.toml."""

    name: str = ""
    email: str = ""


class _Project(msgspec.Struct, rename="kebab"):
    """A `_Project` is the `[project]` table of pyproject.toml, as far as an install needs it."""

    name: str
    version: str = "0"  # one that only a build can work out is not known
    entry_points: dict[str, dict[str, str]] = {}
    dependencies: tuple[str, ...] = ()
    requires_python: str = ""
    description: str = ""
    authors: tuple[_Author | str, ...] = ()  # the standard wants tables, and people write plain names too
    urls: dict[str, str] = {}


def unpack(path: Path, scratch: Path, code: Path) -> tuple[Package, Claims]:
    """Copy the code of the package at `path` into the folder `code`, and return what it says of itself."""
    if path.name == "pyproject.toml":
        path = path.parent
    if not path.is_dir():
        extract(path, scratch)
        path = scratch
    # A zip of a folder, or a folder that a zip was unpacked into, has the project one level down.
    inside = visible_children(path)
    if len(inside) == 1 and (inside[0] / "pyproject.toml").is_file():
        path = inside[0]
    if (path / "pyproject.toml").is_file():
        package, parts = _read_source(path)
    elif found := sorted(path.glob("*.dist-info")):
        package, parts = (
            _read_wheel(found[0]),
            [part for part in inside if part.suffix not in (".dist-info", ".data")],
        )
        for library in (*path.glob("*.data/purelib"), *path.glob("*.data/platlib")):
            parts += visible_children(library)
    else:
        raise BadInput(join_text(" ", [msg("no plugin is here."), WHAT_A_PLUGIN_IS]))
    _copy_files(parts, code)
    title = _variant_titles(code) or package.name
    claims = Claims.tidied(title, package.version, package.author, package.description, package.home_page)
    # Many packages look up their own version. With no entry points here, none is taken for pip's.
    info = code / f"{re.sub(r'[-_.]+', '_', package.name)}-0.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    about = f"Name: {package.name}\nVersion: {claims.version}\nAuthor: {claims.author}\n"
    (info / "METADATA").write_text(about, "utf-8")
    return package, claims


def _variant_titles(code: Path) -> str:
    """Return the titles in a package's `variant.toml` files, joined by commas, skipping unreadable files."""
    titles = []
    for path in sorted(code.rglob("variant.toml")):
        with suppress(BadInput):
            titles.append(str(parse_file(path).get("title", "")))
    return ", ".join(filter(None, titles))


def _author_names(people: Iterable[tuple[str, str]]) -> str:
    """Return the authors' names, sorted and joined by commas, with the email address for a missing name."""
    return ", ".join(sorted({name.strip() or email.strip() for name, email in people} - {""}))


def _home_page(urls: Mapping[str, str]) -> str:
    """Return the address that is labelled as the home page, or else the first."""
    home = (url for label, url in urls.items() if re.sub(r"[\W_]", "", label).casefold() == "homepage")
    return next(home, next(iter(urls.values()), ""))


def visible_children(folder: Path) -> list[Path]:
    """Return what is in a folder, sorted, without hidden files and what Python or macOS leaves there."""
    return sorted(path for path in folder.glob("[!.]*") if path.name not in ("__pycache__", "__MACOSX"))


def _read_wheel(info: Path) -> Package:
    """Return the package that a wheel's `.dist-info` folder declares. Raise BadInput if it is unusable."""
    try:
        wheel = PathDistribution(info)
        about = wheel.metadata.json
        entries = {entry.name: entry.value for entry in wheel.entry_points.select(group=GROUP)}
        name, version, python = (str(about.get(key, "")) for key in ("name", "version", "requires_python"))
        lines = message_from_string(wheel.read_text("WHEEL") or "").get_all("Tag", [])
        tags = {tag for line in lines for tag in parse_tag(line.strip())}
    except (ValueError, TypeError, OSError) as error:
        raise BadInput(msg("{folder} is damaged ({reason})", folder=info.name, reason=error)) from error
    if tags and tags.isdisjoint(sys_tags()):
        raise BadInput(
            msg(
                "this wheel is for {tags}, which is another system or another Python. "
                "Here one for {needed} or py3-none-any is needed",
                tags=", ".join(lines)[:200],
                needed=next(sys_tags()),
            )
        )
    people = [(author, "") for author in str(about.get("author", "")).split(",")]
    people += getaddresses([str(about.get("author_email", ""))])
    urls = {label: url for label, _, url in (line.partition(",") for line in about.get("project_url", []))}
    home_page = str(about.get("home_page", "")) or _home_page(urls)
    needs, summary = tuple(wheel.requires or ()), str(about.get("summary", ""))
    return _check_names(
        Package(name, version, entries, needs, python, _author_names(people), summary, home_page)
    )


def _read_source(root: Path) -> tuple[Package, list[Path]]:
    """Return the package that pyproject.toml in `root` declares, and the paths of its top-level modules."""
    with error_context("pyproject.toml"):
        table = parse_file(root / "pyproject.toml")
        try:
            project = msgspec.convert(table.get("project", {}), _Project)
        except msgspec.ValidationError as error:
            raise BadInput(msg("[project] is not valid: {reason}", reason=error)) from error
        entries = project.entry_points.get(GROUP, {})
        people = [
            (author, "") if isinstance(author, str) else (author.name, author.email)
            for author in project.authors
        ]
        about = (_author_names(people), project.description, _home_page(project.urls))
        package = _check_names(
            Package(
                project.name, project.version, entries, project.dependencies, project.requires_python, *about
            )
        )
    wanted = {re.split(r"[.:\s]", target)[0] for target in entries.values()}
    parts = {_find_module(root, name) for name in sorted(wanted | set(_declared_modules(table)))}
    if any(part.parent == root / "src" for part in parts):
        parts |= set(visible_children(root / "src"))
    return package, sorted(parts)


def _declared_modules(table: dict[str, Any]) -> Iterator[str]:
    """Yield the names of the modules that pyproject.toml tells hatchling or setuptools to ship."""
    for keys in ("hatch.build.targets.wheel.packages", "setuptools.packages", "setuptools.py-modules"):
        found: Any = table
        for key in ("tool", *keys.split(".")):
            found = found.get(key) if isinstance(found, dict) else None
        names = [Path(str(name)).name.partition(".")[0] for name in found] if isinstance(found, list) else []
        yield from filter(str.isidentifier, names)


def _find_module(root: Path, name: str) -> Path:
    """Return the folder or file of a top-level module in a source folder. Raise BadInput if it is missing."""
    for pattern in (f"src/{name}/", f"{name}/", f"[!.]*/{name}/"):
        # A project's own folder often has its package's name, so a package is told by its code.
        if found := sorted(folder for folder in root.glob(pattern) if any(folder.glob("*.py"))):
            return found[0]
        if found := sorted(root.glob(f"{pattern[:-1]}.py")):
            return found[0]
    raise BadInput(msg("its module {module} is neither beside pyproject.toml nor in src", module=name))


def _check_names(package: Package) -> Package:
    """Return the package, or raise BadInput for a malformed name or entry point, or for no entry points."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}", package.name):
        raise BadInput(
            msg(
                "{name} cannot be a package's name: use letters, digits, - and _",
                name=f"{package.name!r:.80}",
            )
        )
    if not package.entries:
        raise BadInput(
            msg(
                "it has no entry point in the group {group}, so it is not a plugin for this game",
                group=repr(GROUP),
            )
        )
    for name, target in package.entries.items():
        if not re.fullmatch(r"\w[\w.-]{0,63}", name) or not re.fullmatch(r"\w[\w.]*( *: *[\w.]+)?", target):
            raise BadInput(
                msg('the entry point {name} must be like my-game = "my_module"', name=f"{name!r:.80}")
            )
    return package


def _copy_files(parts: list[Path], code: Path) -> None:
    """Copy these files and folders into the folder `code`. Raise BadInput for a link, or if too large."""
    waiting, files, size = [(part, code / part.name) for part in parts], [], 0
    while waiting:
        source, copy = waiting.pop()
        if source.is_symlink() or not (source.is_dir() or source.is_file()):
            raise BadInput(msg("{path} is a link or a device; a plugin holds plain files only", path=source))
        if source.is_dir():
            waiting += [(inner, copy / inner.name) for inner in visible_children(source)]
        else:
            files.append((source, copy))
            size += source.stat().st_size
            check_size(len(files), size)
    for source, copy in files:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
