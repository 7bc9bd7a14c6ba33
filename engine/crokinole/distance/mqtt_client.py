"""This module sets up paho's MQTT client for one connection to a relay, and puts its failures into words."""

import secrets
import socket
import ssl
import threading
from typing import Final
from urllib.parse import unquote

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from crokinole.distance.relays import relay_name
from crokinole.messages import msg
from crokinole.storage.relay_addresses import Relay

MAX_PACKET_BYTES: Final = 65_536
_LEAST_PACKET_BYTES: Final = 64_000  # that a relay must take, for the biggest message and its topic
_MAX_FRAME_BYTES: Final = 16 * MAX_PACKET_BYTES  # since a relay may put several packets in one


class RelayFailed(Exception):
    """`RelayFailed` ends a connection to a relay. Its one argument says why, to a player."""


class LoginRefused(Exception):
    """`LoginRefused` ends a connection to a relay that wants a password, or another one."""


class RelayClient(Client):
    """A `RelayClient` is paho's client, with three of its private methods replaced. Tests cover each."""

    def __init__(self, relay: Relay, patience: float) -> None:
        """Prepare to connect to `relay` under a random name, waiting `patience` seconds for each answer."""
        super().__init__(
            CallbackAPIVersion.VERSION2,
            client_id=secrets.token_hex(11),  # a relay need not accept more than 23 characters
            protocol=MQTTProtocolVersion.MQTTv5,
            transport="websockets" if relay.scheme == "wss" else "tcp",
        )
        self.connect_timeout = patience
        if relay.scheme != "mqtt":
            from crokinole.install.fetching import tls_context  # too slow to import on the window's thread

            self._trust = tls_context()
            self.tls_set_context(self._trust)
        if relay.path:
            self.ws_set_options(relay.path)
        if relay.login:
            name, colon, password = relay.login.partition(":")
            self.username_pw_set(unquote(name), unquote(password) if colon else None)

    def _create_socket_connection(self) -> socket.socket:
        """Connect straight to the relay, where paho would take a proxy from the environment."""
        connection = socket.create_connection((self.host, self.port), self.connect_timeout)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a shot may wait for an ACK
        return connection

    def _ssl_wrap_socket(self, tcp_sock: socket.socket) -> ssl.SSLSocket:
        """Shake hands at once. paho does so later, when truststore has already looked for a certificate."""
        connection = self._trust.wrap_socket(tcp_sock, server_hostname=self.host)
        # The WebSocket's handshake comes next, and paho would read an endless one for ever.
        cutoff = threading.Timer(self.connect_timeout, connection.close)
        cutoff.daemon = True
        cutoff.start()
        self.on_socket_open = lambda *_: cutoff.cancel()
        return connection

    def _sock_recv(self, bufsize: int) -> bytes:
        """Read from the relay, unless it is sending something that paho would collect without limit.

        That is an oversized packet, a WebSocket frame that goes on and on, or messages of QoS 2.
        """
        frame = getattr(self._sock, "_readbuffer", b"")
        if bufsize > MAX_PACKET_BYTES or len(frame) > _MAX_FRAME_BYTES or self._in_messages:
            raise RelayFailed(not_a_relay())
        return super()._sock_recv(bufsize)


def packet_properties(packet_type: int, **values: int) -> Properties:
    """Return MQTT 5's properties for a packet of this type, with these values."""
    properties = Properties(packet_type)  # type: ignore[no-untyped-call]
    for name, value in values.items():
        setattr(properties, name, value)
    return properties


def no_answer() -> str:
    """Return the reason for a relay that is silent."""
    return msg("It does not answer. It may be down, or your connection may be.")


def connection_lost() -> str:
    """Return the reason for a connection that ended with no explanation."""
    return msg("The connection to it was lost.")


def not_a_relay() -> str:
    """Return the reason for a server that does not keep to MQTT."""
    return msg("It does not answer as a relay should. Check its address and port.")


def _keeps_nothing() -> str:
    """Return the reason for a relay that cannot keep a message, or confirm that it has."""
    return msg("It does not keep messages, which this game needs.")


def why_failed(error: Exception) -> str:
    """Return why a connection failed, in players' words."""
    match error:
        case RelayFailed():
            reason: str = error.args[0]
            return reason
        case socket.gaierror():
            return msg("Its name cannot be found. Check the address, and that you are online.")
        case ssl.SSLCertVerificationError():
            return msg("Its certificate cannot be trusted. Check the address, and this computer's date.")
        case ssl.SSLError():
            return msg("No secure connection could be made to it. Check its address and port.")
        case ConnectionRefusedError():
            return msg("It refused the connection. It may be switched off, or its port may be wrong.")
        case TimeoutError():
            return no_answer()
        case ConnectionError():  # it hung up in the handshake of TLS or WebSockets
            return not_a_relay()
        case OSError():
            return msg("It cannot be reached. Check that you are online.")
    return not_a_relay()  # paho raises all kinds of error for a packet that makes no sense


def check_terms(terms: Properties | None) -> None:
    """Raise RelayFailed if what a relay says of itself, as it lets a home in, is not enough for a game."""
    if not getattr(terms, "RetainAvailable", True) or not getattr(terms, "MaximumQoS", 1):
        raise RelayFailed(_keeps_nothing())
    if getattr(terms, "MaximumPacketSize", MAX_PACKET_BYTES) < _LEAST_PACKET_BYTES:
        raise RelayFailed(msg("It does not take messages as big as this game's."))


def why_shut_out(relay: Relay) -> str:
    """Return the sentences for a relay that has refused this home's login, or its lack of one."""
    name = relay_name(relay.address)
    if relay.login:
        return msg(
            "The relay {relay} does not allow you in with that name and password. Check them with its owner.",
            relay=name,
        )
    return msg(
        "The relay {relay} does not allow you in without a name and password. Ask its owner for them.",
        relay=name,
    )


def check_answer(code: ReasonCode) -> None:
    """Raise LoginRefused or RelayFailed if a relay's answer is a refusal."""
    if code.getName() in ("Not authorized", "Bad user name or password"):
        raise LoginRefused
    if code.is_failure:
        raise RelayFailed(_why_refused(code))


def _why_refused(code: ReasonCode) -> str:
    """Return why a relay said no, in players' words."""
    match code.getName():
        case "Unsupported protocol version":
            return msg("It is too old for this game, which needs a relay with MQTT 5.")
        case "Server unavailable" | "Server busy" | "Quota exceeded" | "Connection rate exceeded":
            return msg("It is too busy just now.")
        case "QoS not supported":
            return _keeps_nothing()
        case "Protocol error" | "Malformed packet":
            return not_a_relay()
    return msg("It turned this game away.")
