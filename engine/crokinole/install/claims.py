"""Claims are what a plugin says about itself. They are read without running it, and are unchecked."""

from dataclasses import dataclass
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Final

from packaging.version import InvalidVersion, Version

from crokinole.files.text import folded, printable

HEADING: Final = "This is what the plugin says about itself. Nobody has checked it."
_LONGEST: Final = 300  # characters of one claim


@dataclass(frozen=True)
class Claims:
    """These claims are a plugin's own description. Each is one line of text, or empty if it is not given."""

    title: str
    version: str
    author: str
    description: str
    home_page: str

    @classmethod
    def tidied(cls, *parts: str) -> "Claims":
        """Return the claims with each on one short line, so that none can pass for the game's own words."""
        lines = (printable(" ".join(part.split())) for part in parts)
        return cls(*(line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…" for line in lines))

    def labelled(self) -> list[tuple[str, str]]:
        """Return each claim with the word that a player knows it by."""
        parts = (self.title, self.version, self.author, self.description, self.home_page)
        labels = ("Title", "Version", "Author", "Description", "Home page")
        return [(label, part or "not given") for label, part in zip(labels, parts, strict=True)]


def doubts_about_replacing(version: str, code: Path, new: Claims) -> list[str]:
    """Return a sentence for each reason why the plugin whose `code` is installed should perhaps stay."""
    doubts = []
    try:
        if Version(new.version) < Version(version):
            doubts.append(f"You have version {version}, and this is the older version {new.version}.")
    except InvalidVersion:
        if new.version != version:
            doubts.append(f"You have version {version}, and this version, {new.version}, may be older.")
    author = _installed_author(code)
    if folded(author) != folded(new.author):
        yours = (
            f"The one that you have is by {author}"
            if author
            else "No author is known for the one that you have"
        )
        theirs = f"this one says that it is by {new.author}" if new.author else "this one names no author"
        doubts.append(f"{yours}, and {theirs}.")
    return doubts


def _installed_author(code: Path) -> str:
    for package in map(PathDistribution, code.glob("*.dist-info")):
        if package.read_text("METADATA"):
            return str(package.metadata.json.get("author", ""))
    return ""
