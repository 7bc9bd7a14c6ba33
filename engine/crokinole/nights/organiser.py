"""This module does what a club night's organiser asks: each action becomes events in the night's log."""

from collections.abc import Callable, Collection, Sequence

from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.messages import msg
from crokinole.nights import log
from crokinole.nights.draws import draw_after_leaving, draw_for_newcomer, next_draw, opening_draw
from crokinole.nights.evening import Evening
from crokinole.nights.log import FINAL, THIRD_PLACE, Action, Event, Fixture, Night, Source, Stage
from crokinole.nights.pairings import deal_pools
from crokinole.nights.programme import MAX_ENTRANTS, Entrant, Programme
from crokinole.nights.seating import in_gaps, seated_again
from crokinole.play.record import Result, new_id, now


class Organiser:
    """An `Organiser` takes one action in a club night, which may have several parts, and is undone as one.

    `evening` shows the night as the parts so far have left it. A part that cannot be done raises BadInput.
    """

    def __init__(self, night: Night) -> None:
        self.evening, self._events = Evening(night), list[Event]()

    def record(self, event: Event | None) -> None:
        """Add an event to the action, unless it is None."""
        if event is not None:
            self.evening.apply(event)
            self._events.append(event)

    def make_draws(self, lineups: dict[tuple[Stage, int], set[int]] | None = None) -> None:
        """Make every draw that the results so far call for."""
        while event := next_draw(self.evening, lineups or {}):
            self.record(event)

    def finish(self, automatic: bool = False) -> Night:
        """Make the draws that are called for, and return the night with this action in its log."""
        self.make_draws()
        night = self.evening.night
        return (
            night.with_action(Action(now(), tuple(self._events), automatic=automatic))
            if self._events
            else night
        )

    def open(self, entrants: Sequence[Entrant], order: Sequence[int]) -> None:
        """Enter those who start the night, and make its first draw.

        `order` has the indices of those who are here, the strongest first. Any others have already left.
        """
        pools = deal_pools(order, self.evening.programme.pools)
        pool_of = {entrant: number for number, pool in enumerate(pools) for entrant in pool}
        for number, entrant in enumerate(entrants):
            self.record(log.Joined(entrant, pool_of.get(number, 0)))
            if number not in pool_of:
                self.record(log.Left(number))
        self.record(opening_draw(self.evening, pools))

    def enter(self, key: str, result: Result | None, source: Source = "wood") -> None:
        """Enter or correct the result of the game with this key. None says that it has not been played."""
        evening = self.evening
        if key not in evening.fixtures:
            raise BadInput(msg("That game is no longer in the draw."))
        if key in evening.results:
            if result != evening.results[key]:
                self.record(log.Corrected(key, result))
            fixture = evening.fixtures[key]
            if result is None and fixture in evening.due and 0 < evening.programme.tables < fixture.table:
                # Its table has been put away since it was first played.
                self.record(log.Moved(in_gaps(evening, [fixture], fixture.round)))
        elif result:
            if key in evening.cancelled:  # its table, or one of its players, may have gone to another game
                fixture = evening.fixtures[key]
                self.record(log.Moved(in_gaps(evening, [fixture], fixture.round)))
            self.record(log.Played(key, result, source))

    def join(self, entrants: Sequence[Entrant]) -> None:
        """Let latecomers in, each into the pool that has the fewest, and draw their games."""
        evening, first = self.evening, len(self.evening.entrants)
        for entrant in entrants:
            self._check_newcomer(entrant)
            sizes = [len(set(pool) - set(evening.left)) for pool in evening.groups("pool")]
            self.record(log.Joined(entrant, sizes.index(min(sizes))))
        for number in range(first, len(evening.entrants)):
            self.record(draw_for_newcomer(evening, number))

    def _check_newcomer(self, entrant: Entrant) -> None:
        """Raise BadInput if this entrant cannot join the night as it stands."""
        evening = self.evening
        if reason := why_nobody_can_join(evening):
            raise BadInput(reason)
        self._check_names(entrant, evening.entrants)

    def _check_names(self, entrant: Entrant, others: Sequence[Entrant]) -> None:
        """Raise BadInput if an entrant shares a name with the `others`, or is a pair when they are not."""
        if len(entrant.players) != len(others[0].players):
            raise BadInput(msg("Either all have a partner, or none."))
        names = [folded(player.name) for other in others for player in other.players]
        for player in entrant.players:
            if folded(player.name) in names:
                raise BadInput(msg("There is a player called {name} already.", name=player.name))
            names.append(folded(player.name))

    def rename(self, number: int, entrant: Entrant) -> None:
        """Say who the entrant with this number really is. Their games in this night go to that person."""
        entrants = self.evening.entrants
        self._check_names(entrant, entrants[:number] + entrants[number + 1 :])
        if entrant != entrants[number]:
            self.record(log.Renamed(number, entrant))

    def leave(self, entrant: int, struck: bool = False) -> None:
        """Let an entrant go home. The games that they have played stand, unless they are `struck` out."""
        evening = self.evening
        if evening.entrants[entrant].is_computer:
            raise BadInput(
                msg("{name} is a computer, and computers do not leave.", name=evening.name(entrant))
            )
        if entrant not in evening.left or struck != (entrant in evening.struck):
            was_due = any(entrant in fixture.sides for fixture in evening.due)
            self.record(log.Left(entrant, struck))
            if was_due:
                self.record(draw_after_leaving(evening, entrant))

    def come_back(self, entrant: int) -> None:
        """Let an entrant who had left come back, and draw their games again if there is time."""
        if entrant in self.evening.left:
            self.record(log.Returned(entrant))
            self.record(draw_for_newcomer(self.evening, entrant))

    def call_time(self) -> None:
        """End the stage that is being played, or only its shoot-outs if nothing else is due."""
        evening = self.evening
        if not evening.due:
            raise BadInput(msg("There is no game left to play."))
        if not evening.played:
            raise BadInput(msg("No game has been played yet, so there is nothing to go by."))
        only_shoot_outs = all(fixture.stage == "shoot-out" for fixture in evening.due)
        self.record(log.TimeUp("shoot-out" if only_shoot_outs else evening.stage))

    def amend(self, programme: Programme) -> None:
        """Replace the programme. If the number of tables changes, the games that are due are seated again."""
        before = self.evening.programme
        if programme != before:
            self.record(log.Amended(programme))
        if programme.tables != before.tables and (present := self.evening.round):
            # The games that are under way stay at their tables, if those are still there.
            last_table = max(game.table for game in self.evening.due if game.round == present)
            can_stay = self.evening.played and last_table <= (programme.tables or last_table)
            self.record(log.Moved(seated_again(self.evening, present + 1 if can_stay else present)))

    def close_gaps(self) -> None:
        """Seat the games after the present round again, in as few rounds as there can be."""
        if (present := self.evening.round) and (games := seated_again(self.evening, present + 1)):
            self.record(log.Moved(games))

    def redraw(self, since: Fixture) -> None:
        """Make again the draws that depend on the game `since`. A result stands if its pairing remains."""
        evening = self.evening
        numbers = draws_depending_on(evening, since)
        if not numbers:
            return
        draws = [evening.draws[number] for number in numbers]
        games = [game for drawn, _ in draws for game in drawn.games if game.key in evening.results]
        # Somebody who has left since is drawn again only if they have a result that might stand.
        wanted = {*evening.present, *(side for game in games for side in game.sides)} - evening.struck
        lineups: dict[tuple[Stage, int], set[int]] = {}
        for drawn, present in draws:
            if drawn.stage == "pool" or drawn.groups:
                lineups.setdefault((drawn.stage, drawn.part), set()).update(present & wanted)
        self.record(log.Withdrawn(tuple(numbers)))
        self.make_draws(lineups)


Change = Callable[[Organiser], object]


def act(night: Night, change: Change, automatic: bool = False) -> Night:
    """Return the night after one action, which the function `change` takes through an `Organiser`."""
    organiser = Organiser(night)
    change(organiser)
    return organiser.finish(automatic)


def blank_night(programme: Programme, file: str = "") -> Night:
    """Return a club night that starts now, and that nobody has joined yet."""
    return Night(id=new_id(), started=now(), programme=programme, file=file)


def new_night(programme: Programme, entrants: Sequence[Entrant], order: Sequence[int] | None = None) -> Night:
    """Return a club night that starts now, with its first draw made.

    `order` is by strength, if not as listed.
    """
    listed = range(len(entrants))
    return act(blank_night(programme), lambda organiser: organiser.open(entrants, order or listed))


def why_nobody_can_join(evening: Evening) -> str:
    """Return a sentence on why the night can take no latecomer now, or "" if it can."""
    if len(evening.entrants) >= MAX_ENTRANTS:
        return msg("A club night takes at most {count}.", count=MAX_ENTRANTS)
    if evening.stage == "playoff":
        return msg("The playoff has been drawn, so it is too late to join.")
    if evening.stage in evening.out_of_time:
        return msg("Time is up, so it is too late to join.")
    return ""


def draws_depending_on(evening: Evening, game: Fixture) -> list[int]:
    """Return the numbers of the draws that went by the result of `game`."""
    return [number for number in evening.draws if _depends_on(evening, number, game)]


def _depends_on(evening: Evening, number: int, game: Fixture) -> bool:
    """Return whether the draw with this number went by the result of `game`, even at some remove."""
    drawn = evening.draws[number].drawn
    if game.stage == "playoff":
        return drawn.stage == "playoff" and bool(drawn.games) and drawn.part in _later_ties(game.part)
    is_of_first_stage = game.stage == "pool" or (game.stage == "shoot-out" and not game.part)
    if drawn.stage == "pool":
        # Once time is up, no new pairing could be played.
        return game.stage == "pool" and drawn.part > game.part and "pool" not in evening.out_of_time
    if drawn.stage == "shoot-out":
        return is_of_first_stage and bool(drawn.part)
    return drawn.stage == "playoff" or is_of_first_stage


def _later_ties(number: int) -> Collection[int]:
    """Return the numbers of the playoff's ties whose sides depend on the tie with this number."""
    if number in (FINAL, THIRD_PLACE):
        return ()
    return {number >> rounds for rounds in range(1, number.bit_length())} | {THIRD_PLACE}
