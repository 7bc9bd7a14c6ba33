"""Live games on several machines, joined by lists in place of a network."""

from msgspec.structs import replace

from crokinole import Variant
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.codec import decode_json, encode_json
from crokinole.play.game import Game
from crokinole.play.live_game import LiveGame
from crokinole.play.record import HUMAN, Entry, Player
from crokinole.play.seats import ComputerSeat, LocalSeat, RemoteSeat
from crokinole.players.computer import Computer
from rules.builders import registry


def new_game(variant, seats, *settings, modifiers=(), seed=1, trace=False):
    preset = with_flags(find_preset(variant, registry()), modifiers, settings, registry())
    return Game.start(preset, registry(), [Player(level) for level in seats.split(",")], seed, trace)


def registry_of(rules):
    return PluginRegistry(
        [Plugin("mine", "1", "test", (Variant(api=1, name="mine", title="M", options=rules),))]
    )


def seat_here(player):
    return LocalSeat() if player.level == HUMAN else ComputerSeat(Computer())


class Home:
    """One machine, which plays the seats `here`. It draws its luck from a seed of its own."""

    def __init__(self, record, here, seed, trace=False, **options):
        self.sent, self.saved = {}, []
        seats = {
            seat: seat_here(player) if seat in here else RemoteSeat(self._send)
            for seat, player in record.players.items()
        }
        self.game = Game(replace(record, seed=seed), registry(), trace)
        self.live = LiveGame(self.game, seats, self.saved.append, **options)

    def _send(self, seat, number, entry):
        assert self.saved[-1].entries[number] is entry
        self.sent[number] = seat, encode_json(entry)

    def hear(self, sender, number):
        """Deliver the entry that another home sent for that step, and return whether it was kept."""
        seat, data = sender.sent[number]
        return self.live.seats[seat].deliver(number, decode_json(data, Entry))

    def catch_up(self, sender):
        """Hear all that the sender has played since, and tick until nothing more happens."""
        for number in sender.sent:
            if number >= self.live.step:
                self.hear(sender, number)
        while self.live.tick(0.01):
            assert not self.live.fault
