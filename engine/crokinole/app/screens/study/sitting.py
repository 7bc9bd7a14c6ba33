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
        shooter = self._others.pop(opened.shooter.seat, None)
        self._recorded = shooter if shooter and shooter.level == HUMAN else None
        self.level = "" if self._others else USUAL_LEVEL  # of the computer; "" keeps the setup's players
        # A form moves with every stroke. It is taken once for each hand, so that a retry changes no figure.
        self._hand = person.hand
        self._forms: dict[Hand | None, float | None] = {person.hand: person.form}

    @property
    def has_recorded_hand(self) -> bool:
        """Return whether the chances go by the hand that the position came with, and not by the person's."""
        return self._recorded is not None

    def seat_person(self, person: Player) -> None:
        """Take note of the hand that the person now plays with."""
        if person.hand != self._hand:
            self._hand, self._recorded = person.hand, None
            self._forms.setdefault(person.hand, person.form)

    def players_at(self, stop: Stop) -> dict[str, Player]:
        """Return the player at each seat. The person has the seat that the stop's setup gives the shot."""
        person = self._recorded or Player(form=self._forms[self._hand])
        computer, others = Player(self.level or USUAL_LEVEL), {} if self.level else self._others
        return {seat: others.get(seat, computer) for seat in stop.state.seats} | {stop.seat: person}

    def game_at(self, stop: Stop) -> Game:
        """Return a game that goes on from the stop by its own rules, with fresh luck."""
        seed, players = self._luck.randrange(10**9), self.players_at(stop)
        record = Record(
            id="", started=now(), preset=stop.setup.preset, seed=seed, players=players, start=stop.state
        )
        game = Game(record, self._registry, trace=True)
        if not stop.entry:
            game.step = step_due(stop.setup, game.referee, stop.state)  # a loose setup has its own shot
        return game
