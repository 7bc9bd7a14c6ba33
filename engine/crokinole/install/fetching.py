"""This module fetches a file from an address into memory, within a limit of size and of patience."""

import ctypes
import ssl
import sys
import threading
import time
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Final, NamedTuple
from urllib.parse import urljoin

import truststore
import urllib3
from urllib3.exceptions import HTTPError, NewConnectionError, ProtocolError, SSLError

from crokinole.errors import BadInput
from crokinole.files.toml import error_context
from crokinole.install.addresses import check_address
from crokinole.install.progress import Cancelled, Progress
from crokinole.messages import msg, plural

STALL_SECONDS: Final = 15.0
_LEAST_BYTES: Final = 15_000  # in that time; a server that sends less has stalled
_MAX_REDIRECTS: Final = 10
_CHUNK: Final = 65_536
_LOOK_SECONDS: Final = 0.05  # between looks at the thread that reads


class Fetched(NamedTuple):
    """A `Fetched` is a whole file, with the `address` that it came from after any redirects."""

    data: bytes
    address: str


@dataclass
class _Transfer:
    """A `_Transfer` is what the thread that reads shares with the one that waits for it."""

    data: bytearray = field(default_factory=bytearray)
    total: int | None = None
    is_abandoned: bool = False


def fetch(address: str, limit: int, progress: Progress) -> Fetched:
    """Return the file at an address, of at most `limit` bytes. Raise BadInput, which names the address.

    A thread does the reading, since no timeout of a socket's ends a slow drip or the search for a host.
    """
    transfer, outcome = _Transfer(), Future[Fetched]()

    def read() -> None:
        try:
            outcome.set_result(_read(address, limit, transfer))
        except Exception as error:
            outcome.set_exception(error)

    with error_context(address):
        check_address(address)
        threading.Thread(target=read, daemon=True).start()
        try:
            _watch(transfer, outcome, progress)
        finally:
            transfer.is_abandoned = True
        return outcome.result()


def tls_context() -> ssl.SSLContext:
    """Return the settings for https, which trust the certificates that the system does."""
    # Wine's own check accepts a certificate from an unknown issuer, so there OpenSSL does the checking.
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _watch(transfer: _Transfer, outcome: Future[Fetched], progress: Progress) -> None:
    """Report progress until the transfer ends. Raise BadInput if it stalls, or Cancelled if it is stopped."""
    since, had = time.monotonic(), 0
    while True:
        is_done = bool(wait([outcome], _LOOK_SECONDS).done)
        progress.report(len(transfer.data), transfer.total)
        if is_done:
            return
        if len(transfer.data) - had >= _LEAST_BYTES:
            since, had = time.monotonic(), len(transfer.data)
        elif time.monotonic() - since > STALL_SECONDS:
            raise BadInput(
                msg(
                    "the download stalled: next to nothing came for {seconds:g} seconds",
                    seconds=STALL_SECONDS,
                )
            )


def _read(address: str, limit: int, transfer: _Transfer) -> Fetched:
    """Follow an address's redirects, checking each, and read the file into `transfer`."""
    context = tls_context()
    try:
        with urllib3.PoolManager(ssl_context=context, retries=False, timeout=2 * STALL_SECONDS) as pool:
            for _ in range(_MAX_REDIRECTS + 1):
                response = pool.request(
                    "GET", address.strip(), redirect=False, preload_content=False, decode_content=False
                )
                with closing(response):
                    if not (location := response.get_redirect_location()):
                        return Fetched(_body(response, limit, transfer), address)
                source, address = address, urljoin(address.strip(), location)
                with error_context(msg("it redirects to {address}", address=f"{address:.200}")):
                    check_address(address, source)
    except (HTTPError, OSError, ValueError) as error:
        raise BadInput(_why_failed(error)) from error
    raise BadInput(msg("it redirects again and again, and never comes to a file"))


def _body(response: urllib3.BaseHTTPResponse, limit: int, transfer: _Transfer) -> bytes:
    """Return the file in a response. Raise BadInput for an error's status, a web page, or too many bytes."""
    if response.status == HTTPStatus.NOT_FOUND:
        raise BadInput(msg("there is no such file there (error 404)"))
    if response.status != HTTPStatus.OK:
        raise BadInput(msg("the server did not give the file (error {status})", status=response.status))
    transfer.total = response.length_remaining
    while max(transfer.total or 0, len(transfer.data)) <= limit:
        if transfer.is_abandoned:
            raise Cancelled
        if not (chunk := response.read1(_CHUNK)):
            # No kind of file that the game takes begins so, whatever type the server gives for it.
            if transfer.data[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                raise BadInput(msg("this is a web page, not a file; use the address of its download link"))
            return bytes(transfer.data)
        transfer.data += chunk
    raise BadInput(
        plural("too large: the limit is {count:,} byte", "too large: the limit is {count:,} bytes", limit)
    )


def _why_failed(error: Exception) -> str:
    """Return the message for a connection that failed."""
    cause = error.args[0] if isinstance(error, SSLError) and error.args else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return msg("the server's certificate cannot be trusted ({reason})", reason=cause.verify_message)
    if isinstance(error, SSLError):
        return msg("no secure connection could be made ({reason})", reason=cause)
    if isinstance(error, NewConnectionError):
        reason = getattr(error.__cause__, "strerror", None) or error
        return msg("it cannot be reached ({reason}); check the address and your connection", reason=reason)
    if isinstance(error, ProtocolError):
        return msg("the connection broke before the whole file had come")
    return msg("it cannot be fetched ({reason})", reason=error)
