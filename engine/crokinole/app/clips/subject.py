"""This module gathers what a clip or a picture is to show: one step of a game, as it happened."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.errors import BadInput
from crokinole.look import Look
from crokinole.messages import msg
from crokinole.motion import Motion
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.results import SideName, colour_names
from crokinole.play.shooting import Flick, preview_motion
from crokinole.play.wording import player_name
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Pick, ShotOutcome

LONGEST_SHOT: Final = 60  # seconds; no real shot comes near it
_SAME_SPOT: Final = 0.5  # mm


@dataclass(frozen=True)
class Subject:
    """A `Subject` is the step in `entry`, taken from `before`, with the rules and look of its game."""

    preset: Preset
    referee: Referee
    look: Look
    before: State
    entry: Entry
    record: Record | None = None  # which names the players

    @property
    def shot(self) -> ShotOutcome | None:
        """Return the step's outcome if it is a shot, or else None."""
        return self.entry.outcome if isinstance(self.entry.outcome, ShotOutcome) else None

    @property
    def lacks_paths(self) -> bool:
        """Return whether the step is a shot of which only the end is known."""
        return bool(self.shot and not (self.shot.forfeited or self.shot.motion.tracks))

    @property
    def side_names(self) -> Sequence[SideName]:
        """Return the name of each side, which is that of its discs."""
        return colour_names(self.look)

    def name_at(self, seat: str) -> str:
        """Return what a friend knows the player at `seat` by: their name, or else their discs' name."""
        player = self.record.players[seat] if self.record else None
        if self.record and player and (player.name or player.level != HUMAN):
            return player_name(self.record, seat)
        return self.look.livery(self.before.seats[seat], seat).name


def subject_of(
    preset: Preset, referee: Referee, look: Look, before: State, entry: Entry, record: Record | None = None
) -> Subject:
    """Return a step as a subject. Raise BadInput if it is a shot that lasts longer than any can.

    A shot that was kept without its paths is simulated again. It gets those paths only if it goes as it did.
    """
    if isinstance(shot := entry.outcome, ShotOutcome):
        if not 0 <= shot.motion.seconds <= LONGEST_SHOT:
            raise BadInput(msg("A clip shows a shot of at most {seconds} seconds.", seconds=LONGEST_SHOT))
        if not (shot.forfeited or shot.motion.tracks):
            played = replace(shot.shot, aim=shot.shot.aim + shot.aim_error)
            again = preview_motion(before, Flick(Pick(shot.seat, shot.disc), played), preset.physics)
            if _go_alike(again, shot.motion):
                traced = replace(shot.motion, seconds=again.seconds, tracks=again.tracks)
                entry = replace(entry, outcome=replace(shot, motion=traced))
    return Subject(preset, referee, look, before, entry, record)


def _go_alike(one: Motion, other: Motion) -> bool:
    """Return whether two motions have the same contacts, and leave every disc in the same place."""
    contacts = [[(contact.a, contact.b) for contact in motion.contacts] for motion in (one, other)]
    # A disc's place in the gutter is only worked out for a traced shot.
    return contacts[0] == contacts[1] and all(
        a.place == b.place and (a.place == "gutter" or math.dist((a.x, a.y), (b.x, b.y)) < _SAME_SPOT)
        for a, b in zip(one.rest, other.rest, strict=True)
    )
