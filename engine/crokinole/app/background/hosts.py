"""This module keeps the host of each club night that has been opened."""

from pathlib import Path

from crokinole.app.background.host import Host
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.nights.log import Night
from crokinole.play.record import Record
from crokinole.storage.nights import night_file, read_night
from crokinole.storage.people import People


class Hosts:
    """A `Hosts` has the host of each night that has been opened. They outlast the nights' pages."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._by_id: dict[str, Host] = {}
        self._current: Host | None = None

    def of(self, night: Night, registry: PluginRegistry) -> Host:
        """Return the host of a night, and make it the one whose computers play."""
        host = self._by_id.get(night.id)
        if host is None or host.is_deleted:
            host = self._by_id[night.id] = Host(night, registry, self._people)
        if self._current and (self._current is not host or host.registry is not registry):
            self._current.rest()
        self._current, host.registry = host, registry
        return host

    def with_id(self, night_id: str, registry: PluginRegistry) -> Host:
        """Return the host of the night with this id. Raise BadInput if it is gone or cannot be opened."""
        host = self._by_id.get(night_id)
        if host and not host.is_deleted:
            return self.of(host.night, registry)
        if not night_file(night_id).exists():
            raise BadInput(msg("That club night is no longer here."))
        return self.of(read_night(night_file(night_id)), registry)

    def note_game(self, path: Path, record: Record) -> None:
        """Tell the host of a game's night, if that is open, how the game stands."""
        if host := self._by_id.get(record.night):
            host.note_game(path, record)

    def unsaved_nights(self) -> list[Night]:
        """Return the nights whose files are missing or behind."""
        return [host.night for host in self._by_id.values() if not host.is_saved]

    def tick(self, seconds: float) -> bool:
        """Tick every host, and return whether any has something new to show."""
        hosts = [host for host in self._by_id.values() if not host.is_deleted]
        news = [host.tick(seconds, host is self._current) for host in hosts]
        return any(news)

    def close(self) -> None:
        """Close every host."""
        for host in self._by_id.values():
            host.close()
