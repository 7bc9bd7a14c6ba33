"""This module says what making a draw again would change, so that the organiser can choose."""

from typing import NamedTuple

from crokinole.nights.evening import Evening
from crokinole.nights.log import Fixture, Night
from crokinole.nights.organiser import Change, Organiser, act, draws_depending_on


class Redraw(NamedTuple):
    """A `Redraw` is what would come of making again the draws that depend on the game `since`."""

    since: Fixture
    kept: Evening  # the night if the draw is kept
    made_again: Evening

    @property
    def dropped(self) -> list[Fixture]:
        """Return the games, played or due, that would no longer be in the draw."""
        return _only_in(self.kept, self.made_again)

    @property
    def added(self) -> list[Fixture]:
        """Return the games that would be drawn in their place."""
        return _only_in(self.made_again, self.kept)


def _keys(evening: Evening) -> set[str]:
    """Return the keys of a night's games that are played or due."""
    return {fixture.key for fixture in evening.schedule}


def _only_in(evening: Evening, other: Evening) -> list[Fixture]:
    """Return the games that are played or due in `evening`, and not in `other`."""
    keys = _keys(other)
    return [fixture for fixture in evening.schedule if fixture.key not in keys]


def with_redraw(change: Change, since: Fixture) -> Change:
    """Return one action that makes `change`, and then redraws whatever depends on the game `since`."""

    def both(organiser: Organiser) -> None:
        change(organiser)
        organiser.redraw(since)

    return both


def redraw_after(night: Night, change: Change, since: Fixture) -> Redraw | None:
    """Return how `change` would alter the draws that depend on the game `since`, or None if it would not."""
    redraw = _redraw(night, change, since)
    # A draw that was kept through an earlier correction is not asked about again.
    if redraw and (without := _redraw(night, _no_change, since)):
        return None if _keys(redraw.made_again) == _keys(without.made_again) else redraw
    return redraw


def redraw_after_leaving(night: Night, change: Change, entrant: int) -> Redraw | None:
    """Return how the draw could be made again after `change`, in which an entrant leaves or comes back.

    Striking somebody out reaches back to their first game. Otherwise only a second stage or a playoff in
    which nothing has been played yet can be drawn again, so that the next in line moves up.
    """
    before, trial = Evening(night), Organiser(night)
    change(trial)
    games = [fixture for fixture in before.schedule if fixture.key in before.results]
    own = [fixture for fixture in games if entrant in fixture.sides and fixture.stage != "playoff"]
    if own and before.struck != trial.evening.struck:
        return redraw_after(night, change, own[0])
    has_begun = before.stage == "pool" or any(fixture.stage == before.stage for fixture in games)
    if has_begun or not (games and before.due):
        return None
    return _redraw(night, change, games[-1])


def redraw_on_offer(night: Night) -> Redraw | None:
    """Return how the draws that were kept through corrections could still be made again, or None."""
    evening = Evening(night)
    corrected = [fixture for fixture in evening.schedule if fixture.key in evening.corrected]
    return _redraw(night, _no_change, corrected[0]) if corrected else None


def _redraw(night: Night, change: Change, since: Fixture) -> Redraw | None:
    """Return the night after `change` both with and without a redraw, or None if their games are the same."""
    if not draws_depending_on(Evening(night), since):
        return None  # trying the change would only make the next draw twice more, which in Swiss is slow
    redraw = Redraw(since, Evening(act(night, change)), Evening(act(night, with_redraw(change, since))))
    return redraw if redraw.dropped or redraw.added else None


def _no_change(organiser: Organiser) -> None:
    """Do nothing, for a redraw that comes by itself."""


def rounds_left(evening: Evening) -> int:
    """Return the number of rounds in which a game is due."""
    return len({fixture.round for fixture in evening.due})


def rounds_saved_by_closing_gaps(night: Night) -> int:
    """Return how many rounds fewer there would be if the later games were seated again."""
    return rounds_left(Evening(night)) - rounds_left(Evening(act(night, Organiser.close_gaps)))
