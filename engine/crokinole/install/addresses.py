"""This module says which web addresses may be fetched, and where a page of GitHub's keeps its files."""

import ipaddress
import re
from typing import Final, NamedTuple

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from crokinole.errors import BadInput
from crokinole.messages import msg

_MAX_LENGTH: Final = 8000
_GITHUB_PAGE: Final = re.compile(
    r"/(?P<owner>[\w.-]+)/(?P<repository>[\w.-]+?)(?:\.git)?"
    r"(?:/(?P<view>tree|blob|commit|releases/tag)/(?P<revision>[^/]+)(?P<inner>(?:/[^/]+)*))?/?"
)


class Target(NamedTuple):
    """A `Target` is the file that an address stands for, and the `folder` in it that is meant, if any."""

    address: str
    folder: str = ""


def is_address(text: str) -> bool:
    """Return whether `text` is written as an address of any scheme, and so is neither a path nor a name."""
    return bool(re.match(r"\s*[A-Za-z][A-Za-z0-9+.-]+://", text))


def check_address(address: str, source: str = "") -> Url:
    """Return the parts of an address that may be fetched. Raise BadInput for any other.

    `source` is the address that leads to it, by a redirect or from a gallery.
    """
    try:
        url = parse_url(address.strip())
    except LocationParseError:
        url = Url()
    if not (is_address(address) and url.host and url.scheme in ("http", "https")) or (
        len(address) > _MAX_LENGTH
    ):
        raise BadInput(msg("an address must be like https://example.org/game.zip"))
    if url.auth:
        raise BadInput(msg("an address cannot have a name or a password before an @"))
    before = parse_url(source.strip()) if source else None
    if url.scheme == "http" and (not _is_loopback(url) or (before and before.scheme == "https")):
        raise BadInput(msg("plain http is not safe, so the address must begin with https://"))
    if before and _is_loopback(url) and not _is_loopback(before):
        raise BadInput(msg("an address on another computer cannot lead to this one"))
    return url


def host_of(address: str) -> str:
    """Return the name of the computer that a checked address is on."""
    return parse_url(address.strip()).netloc or ""


def target_of(address: str) -> Target:
    """Return the archive or file that a page of a GitHub repository shows, or else the address itself."""
    url = check_address(address)
    page = _GITHUB_PAGE.fullmatch(url.path or "") if url.netloc in ("github.com", "www.github.com") else None
    if not page:
        return Target(url._replace(fragment=None).url)
    repository, revision = f"https://github.com/{page['owner']}/{page['repository']}", page["revision"]
    if page["view"] == "blob":
        return Target(f"{repository}/raw/{revision}{page['inner']}")
    return Target(f"{repository}/archive/{revision or 'HEAD'}.zip", (page["inner"] or "").strip("/"))


def _is_loopback(url: Url) -> bool:
    """Return whether an address is on this very computer."""
    try:
        return ipaddress.ip_address((url.host or "").strip("[]")).is_loopback
    except ValueError:
        return url.host == "localhost"
