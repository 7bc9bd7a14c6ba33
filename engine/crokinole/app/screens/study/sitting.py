"""This module says who sits at the practice table, and makes the game that they would play from a stop."""

from random import Random
from typing import Final

from crokinole.app.screens.study.history import Stop
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.attempts import step_due
from crokinole.exercises.setup import Setup
from crokinole.play.game import Game
from crokinole.play.record import HUMAN, Player, Record, now
from crokinole.play.stroke import Hand

USUAL_LEVEL: Final = "club"


class Sitting:
    """A `Sitting` is the person at the practice table, and the players in the other chairs.

    Its games are never saved, and so count towards no rating, trophy or past game.
    """

    def __init__(self, registry: PluginRegistry, person: Player, opened: Setup) -> None:
        """Seat the `person`. Any players of the `opened` setup stay until another hand or level is chosen."""
        self._registry, self._luck = registry, Random()
        self._others = dict(opened.players)
        self.level = "" if self._others else USUAL_LEVEL  # of the computer; "" keeps the setup's players
        self._recorded = self._others.pop(opened.shooter.seat, None)
        # A form moves with every stroke. It is taken once for each hand, so that a retry changes no figure.
        self._hand = person.hand
        self._forms: dict[Hand | None, float | None] = {person.hand: person.form}

    def recorded_hand(self, stop: Stop) -> Player | None:
        """Return the player whose hand came with the position, if the chances still go by it."""
        is_replaced = self.level and self._recorded and self._recorded.level != HUMAN
        return self._recorded if stop.setup.players and not is_replaced else None

    def seat_person(self, person: Player) -> None:
        """Take note of the hand that the person now plays with."""
        if person.hand != self._hand:
            self._hand, self._recorded = person.hand, None
            self._forms.setdefault(person.hand, person.form)

    def players_at(self, stop: Stop) -> dict[str, Player]:
        """Return the player at each seat, as the coach judges them. The stop's own seat is the person's."""
        person = self.recorded_hand(stop) or Player(form=self._forms[self._hand])
        computer = Player(self.level or USUAL_LEVEL)
        others = self._others if stop.setup.players and not self.level else {}
        return {seat: others.get(seat, computer) for seat in stop.state.seats} | {stop.seat: person}

    def game_to_play(self, stop: Stop) -> Game:
        """Return a game in which the person shoots at the stop's seat, even if a computer had it before."""
        return self._game(stop, self.players_at(stop) | {stop.seat: Player(form=self._forms[self._hand])})

    def game_at(self, stop: Stop) -> Game:
        """Return the game that the coach judges at a stop."""
        return self._game(stop, self.players_at(stop))

    def _game(self, stop: Stop, players: dict[str, Player]) -> Game:
        """Return a game that goes on from the stop by its own rules, with fresh luck."""
        seed = self._luck.randrange(10**9)
        record = Record(
            id="", started=now(), preset=stop.setup.preset, seed=seed, players=players, start=stop.state
        )
        game = Game(record, self._registry, trace=True)
        if not stop.entry:
            game.step = step_due(stop.setup, game.referee, stop.state)  # a loose setup has its own shot
        return game
