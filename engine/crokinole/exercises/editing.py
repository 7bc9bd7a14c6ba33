"""This module changes one thing about a position, and whatever must follow from that by its game's rules."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.board import Point
from crokinole.catalogue.preset import Preset, with_installed_plugins
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.discs import Disc
from crokinole.errors import BadInput, Refused
from crokinole.exercises.attempts import step_due
from crokinole.exercises.dealer import Dealer, Turn, count_at
from crokinole.exercises.pieces import ListedDisc, check_pieces
from crokinole.exercises.scores import WouldBeOver, rounds_to, stepped_scores
from crokinole.exercises.setup import NO_SHOT, Attempt, Setup
from crokinole.exercises.stock import (
    at_turn,
    has_room,
    in_dealt_order,
    put_away,
    with_disc_in_play,
    with_hands_last,
    with_listed_discs,
    with_twenty,
    without_spare_neutrals,
)
from crokinole.messages import msg
from crokinole.play.game import Game
from crokinole.play.record import Player, Record, new_id, now
from crokinole.rules.checks import MAX_DISCS
from crokinole.state import State
from crokinole.steps import Shoot

_NO_DISC_TO_SPARE = msg("That side has no disc to spare. Take one off the board, or take away a 20.")
_TOO_MANY_DISCS = msg("There are more discs here than a round of this game has. Take some away first.")
_NO_ROUNDS = msg("That cannot be set here, since this is not an ordinary round.")
_FULL = msg("There is no room for another disc.")


class Standing(NamedTuple):
    """A `Standing` is how a position stands, by side. What does not apply to its game is None."""

    to_shoot: str
    seats: tuple[str, ...]  # those that can be given the shot
    twenties: tuple[int, ...] | None = None
    discs_left: tuple[int, ...] | None = None
    hammer: str | None = None  # the seat that shoots last
    score: tuple[int, ...] | None = None


class Editor:
    """An `Editor` reads and changes setups. A change returns a new one, or raises Refused with the reason.

    A loose setup stays loose until its discs left, its hammer or its score is changed.
    """

    def __init__(self, registry: PluginRegistry) -> None:
        self._registry = registry
        self._dealers: list[tuple[Preset, int, Dealer]] = []  # each learns its round's turns only once

    def standing(self, setup: Setup) -> Standing:
        """Return a position's 20s, discs left, hammer and score, and who is to shoot."""
        dealer, state = self._dealer(setup), setup.position
        if not setup.whole:
            seat, seats = setup.shooter.seat, tuple(state.seats)
            if not dealer.round_play:
                return Standing(seat, seats)
            return Standing(seat, seats, count_at(state, "bowl"), count_at(state, "hand"), seat, state.score)
        if not dealer.is_in_a_round(state):
            seats = tuple(dict.fromkeys(pick.seat for pick in self.step(setup).picks))
            return Standing(setup.shooter.seat if setup.shooter.seat in seats else seats[0], seats)
        turn = dealer.turn_of(state)
        return Standing(
            turn.seat, tuple(state.seats), count_at(state, "bowl"), turn.left, turn.hammer, state.score
        )

    def step(self, setup: Setup) -> Shoot:
        """Return the step that asks for the shot in `setup.position`."""
        return step_due(setup, self._dealer(setup).referee, setup.position)

    def is_playable(self, setup: Setup) -> bool:
        """Return whether a position's rules can play on from it. A plugin may count on certain discs."""
        return self._dealer(setup).can_play(setup.position, self.step(setup), onwards=setup.whole)

    def at_next_shot(self, setup: Setup) -> Setup:
        """Return a position from a game at the next shot that is due, or a loose one if the game is over."""
        if not setup.whole:
            return setup
        if not (state := self._dealer(setup).at_next_shot(setup.state)):
            return self.loosened(setup)
        step = self.step(moved := dataclasses.replace(setup, state=state))
        if state is setup.state and any(pick.seat == setup.shooter.seat for pick in step.picks):
            return setup
        seat = step.picks[0].seat
        return dataclasses.replace(moved, attempts=(Attempt(seat, state.seats[seat], NO_SHOT),))

    def loosened(self, setup: Setup) -> Setup:
        """Return a position's discs on the board and its 20s as a loose setup, which takes any number."""
        shooter = dataclasses.replace(setup.shooter, disc=None)
        loose = dataclasses.replace(setup, whole=False, attempts=(shooter,))
        kept = [*setup.state.discs_at("board"), *setup.state.discs_at("bowl")][: MAX_DISCS - 1]
        opening = replace(self._dealer(setup).opening, posts=setup.state.posts)
        return _with_loose_discs(dataclasses.replace(loose, state=opening), kept)

    def made_whole(self, setup: Setup) -> Setup:
        """Return a loose setup as a whole position, at the last shot of a game's first round."""
        if setup.whole:
            return setup
        shooter, loose = setup.shooter, setup.state
        openings = opening_states(setup.preset, self._registry).values()
        fitting = [
            len(opening.seats)
            for opening in openings
            if opening.seats.get(shooter.seat) == shooter.side and opening.sides == loose.sides
        ]
        if not fitting:
            raise Refused(msg("In this game, nobody shoots those discs from that seat."))
        players = min(fitting, key=lambda count: (count != len(loose.seats), count == 3))
        dealer = self._dealer_for(setup.preset, players)
        if not dealer.round_play:
            raise Refused(_NO_ROUNDS)
        dealt = replace(dealer.with_notes_for_a_shot(dealer.opening), posts=loose.posts)
        try:
            state, _ = with_listed_discs(dealt, [ListedDisc(d) for d in loose.discs if d.place != "gutter"])
        except BadInput as error:
            raise Refused(_TOO_MANY_DISCS) from error
        turns = [turn for turn in dealer.turns if turn.seat == shooter.seat and has_room(state, turn)]
        if not turns:
            raise Refused(_TOO_MANY_DISCS)
        state = at_turn(state, min(turns, key=lambda turn: sum(turn.left)))
        return self._changed(dataclasses.replace(setup, whole=True), _holding(state, shooter), dealer)

    def with_board(self, setup: Setup, lying: Iterable[Disc], posts: Iterable[Point]) -> Setup:
        """Return a position with these discs on its board, and these extra posts.

        A disc is new unless the board has one of its id and side. In a whole position a new one comes from
        its side's gutter, or else the round moves on until it has been shot. Ids may change.
        """
        lying, before = list(lying), setup.state
        if not setup.whole:
            placed = dataclasses.replace(setup, state=before.with_posts(posts))
            return _with_loose_discs(placed, [*lying, *before.discs_at("bowl")])
        dealer = self._dealer(setup)
        old = {(disc.id, disc.side): disc for disc in before.discs_at("board")}
        moved, new = [], []
        for disc in lying:
            if was := old.pop((disc.id, disc.side), None):
                moved.append(replace(disc, owner=was.owner))
            else:
                new.append(disc)
        state = before.with_posts(posts).with_discs([*moved, *(put_away(d, dealer) for d in old.values())])
        for disc in new:
            if not (added := with_disc_in_play(state, disc)):
                raise Refused(_FULL if disc.neutral else _NO_DISC_TO_SPARE)
            state = added
        return self._refitted(setup, without_spare_neutrals(state, dealer))

    def with_twenties(self, setup: Setup, side: int, count: int) -> Setup:
        """Return a position in which `side` has sunk so many 20s."""
        state, sunk = setup.state, setup.state.discs_at("bowl", side)
        if count < 0:
            raise Refused(msg("That side has no 20 to take away."))
        if not setup.whole:
            more = [Disc(0, side, "bowl")] * min(count - len(sunk), MAX_DISCS)
            return _with_loose_discs(setup, [*(d for d in state.discs if d not in sunk[count:]), *more])
        self._in_a_round(setup)
        state = state.with_discs(disc.moved_to("gutter") for disc in sunk[count:])
        for _ in range(count - len(sunk)):
            if not (added := with_twenty(state, side)):
                raise Refused(_NO_DISC_TO_SPARE)
            state = added
        return self._refitted(setup, state)

    def with_discs_left(self, setup: Setup, side: int, count: int) -> Setup:
        """Return a position in which `side` has so many discs left. The others' numbers move with it.

        The same player is to shoot, and the same has the hammer, if they can.
        """
        setup, dealer, was = self._in_a_round(setup)
        turns = [turn for turn in dealer.turns if turn.left[side] == count]
        if not turns:
            many = msg("That side has no more discs than that in a round.")
            raise Refused(many if count > was.left[side] else msg("That side cannot have fewer discs left."))
        return self._at_nearest(setup, setup.state, was, turns, lambda turn: turn.seat != was.seat)

    def with_hammer(self, setup: Setup, seat: str) -> Setup:
        """Return a position in which `seat` shoots last. The same player is to shoot, with as many discs."""
        setup, dealer, was = self._in_a_round(setup)
        turns, side = [turn for turn in dealer.turns if turn.hammer == seat], setup.state.seats[was.seat]
        if not turns:
            raise Refused(msg("With these numbers of discs, that player never shoots last."))
        return self._at_nearest(
            setup,
            setup.state,
            was,
            turns,
            lambda turn: (turn.seat != was.seat, abs(turn.left[side] - was.left[side])),
        )

    def with_shooter(self, setup: Setup, seat: str) -> Setup:
        """Return a position with `seat` to shoot. The same player has the hammer, with as many discs."""
        if seat not in self.standing(setup).seats:
            raise Refused(msg("That player cannot shoot now."))
        if not (setup.whole and self._dealer(setup).is_in_a_round(setup.state)):
            return dataclasses.replace(setup, attempts=(Attempt(seat, setup.position.seats[seat], NO_SHOT),))
        setup, dealer, was = self._in_a_round(setup)
        turns, side = [turn for turn in dealer.turns if turn.seat == seat], setup.state.seats[was.hammer]
        return self._at_nearest(
            setup,
            setup.state,
            was,
            turns,
            lambda turn: (turn.hammer != was.hammer, abs(turn.left[side] - was.left[side])),
        )

    def with_score(self, setup: Setup, score: Sequence[int]) -> Setup:
        """Return a position at this score, by side, after made-up rounds that the game's rules could give."""
        setup, dealer, _ = self._in_a_round(setup)
        if tuple(score) == setup.state.score:
            return setup
        assert dealer.round_play
        state = replace(setup.state, rounds=rounds_to(score, dealer.opening, dealer.round_play))
        state = dealer.with_notes_for_a_shot(replace(state, head_start=dealer.opening.head_start))
        return self._changed(setup, state, dealer)

    def with_score_stepped(self, setup: Setup, side: int, direction: int) -> Setup:
        """Return a position with a side's score at the next value up (1) or down (-1) that the game can have.

        Where a tied round earns each side a point, another side's score may change by that point too.
        """
        setup, dealer, _ = self._in_a_round(setup)
        for score in stepped_scores(setup.state, dealer.opening, side, direction):
            try:
                return self.with_score(setup, score)
            except Refused as refusal:
                # One point more may end the game where two do not, since a tie keeps the sides level.
                if isinstance(refusal, WouldBeOver) and abs(score[side] - setup.state.score[side]) > 1:
                    break
        if direction > 0:
            raise Refused(msg("With more points than that, the game would be over."))
        raise Refused(msg("That side cannot have fewer points."))

    def under(self, setup: Setup, preset: Preset) -> Setup:
        """Return the same discs and 20s under other rules, with the turn and score as near as can be."""
        was, loose = self.standing(setup), self.loosened(setup)
        try:
            openings = opening_states(preset, self._registry)
            sides = max(setup.shooter.side, *(disc.side for disc in loose.state.discs), 0) + 1
            fitting = [opening for opening in openings.values() if opening.sides >= sides]
            if not fitting:
                raise Refused(msg("That game has fewer sides than this position."))
            opening = min(fitting, key=lambda opening: opening.seats != setup.state.seats)
            state = replace(opening, discs=loose.state.discs, posts=loose.state.posts)
            check_pieces(state, preset.physics)
        except BadInput as error:
            raise Refused(msg("This position does not fit that game's board.")) from error
        shooter = loose.shooter
        seat = min(
            opening.seats, key=lambda seat: (opening.seats[seat] != shooter.side, seat != shooter.seat)
        )
        shooter = dataclasses.replace(shooter, seat=seat)
        moved = dataclasses.replace(loose, preset=preset, state=state, attempts=(shooter,))
        if not (setup.whole and was.score and self._dealer(moved).round_play):
            return moved
        moved = self.at_turn_like(moved, setup)
        with suppress(Refused):
            return self.with_score(moved, (was.score + opening.score[len(was.score) :])[: opening.sides])
        return moved

    def at_turn_like(self, setup: Setup, model: Setup) -> Setup:
        """Return a position at the turn of its round that is most like the one which `model` is at."""
        setup, dealer, _ = self._in_a_round(setup)
        return self._like(setup, setup.state, model, dealer.turns)

    def game(self, setup: Setup, players: Mapping[str, Player], seed: int = 0, trace: bool = False) -> Game:
        """Return a game that begins at a position, and is marked as helped.

        A seat that `players` leaves out has the setup's player. A loose setup is made whole, so that the
        rules can play on.
        """
        state = self.made_whole(setup).state
        record = Record(
            id=new_id(),
            started=now(),
            preset=with_installed_plugins(setup.preset, self._registry),
            seed=seed,
            players={seat: players.get(seat) or setup.players.get(seat, Player()) for seat in state.seats},
            start=state,
            helped=True,
        )
        return Game(record, self._registry, trace)

    def _dealer(self, setup: Setup) -> Dealer:
        """Return the dealer of a setup's game."""
        return self._dealer_for(setup.preset, len(setup.state.seats))

    def _dealer_for(self, preset: Preset, players: int) -> Dealer:
        """Return the dealer of a game for so many players, which is made the first time that it is needed."""
        for known_preset, known_players, dealer in self._dealers:
            if known_players == players and known_preset == preset:
                return dealer
        self._dealers.append((preset, players, Dealer(preset, self._registry, players)))
        return self._dealers[-1][2]

    def _in_a_round(self, setup: Setup) -> tuple[Setup, Dealer, Turn]:
        """Return a setup as a whole position, with its dealer and turn, if it is in an ordinary round."""
        dealer = self._dealer(setup := self.made_whole(setup))
        if not dealer.is_in_a_round(setup.state):
            raise Refused(_NO_ROUNDS)
        return setup, dealer, dealer.turn_of(setup.state)

    def _refitted(self, setup: Setup, state: State) -> Setup:
        """Return a setup with the discs of `state`. If some came from a hand, the round moves on to fit."""
        dealer = self._dealer(setup)
        if count_at(state, "hand") == count_at(setup.state, "hand") or not dealer.is_in_a_round(setup.state):
            if not isinstance(dealer.referee.next_step(state), Shoot):
                raise Refused(msg("In this game, that would leave nobody to shoot."))
            return self._changed(setup, state, dealer)
        return self._like(setup, state, setup, [t for t in dealer.turns if t.seat == setup.state.turn])

    def _like(self, setup: Setup, state: State, model: Setup, turns: list[Turn]) -> Setup:
        """Return a setup with `state` at the one of `turns` that is most like the turn of `model`.

        The hammer may pass to a partner, if that keeps more discs in hand.
        """
        was, sides, old_sides = self._dealer(model).turn_of(model.state), state.seats, model.state.seats

        def unlike(turn: Turn) -> tuple[int, ...]:
            return (
                sides[turn.seat] != old_sides[was.seat],
                turn.seat != was.seat,
                sides[turn.hammer] != old_sides[was.hammer],
                _discs_apart(turn, was),
            )

        return self._at_nearest(setup, state, was, turns, unlike)

    def _at_nearest(
        self, setup: Setup, state: State, was: Turn, turns: list[Turn], first: Callable[[Turn], object]
    ) -> Setup:
        """Return a setup with `state` at one of `turns`: the least by `first`, then the most like `was`."""

        def distance(turn: Turn) -> tuple[object, ...]:
            return first(turn), turn.hammer != was.hammer, _discs_apart(turn, was), turn.notes != was.notes

        if not (possible := [turn for turn in turns if has_room(state, turn)]):
            raise Refused(_NO_DISC_TO_SPARE)
        return self._changed(setup, at_turn(state, min(possible, key=distance)), self._dealer(setup))

    def _changed(self, setup: Setup, state: State, dealer: Dealer) -> Setup:
        """Return a whole setup with another state. A shot that was lined up is kept for the same shooter."""
        if dealer.round_play:
            state = with_hands_last(in_dealt_order(state, dealer.opening))
        shooter = setup.shooter
        step = dealer.referee.next_step(state)
        assert isinstance(step, Shoot)

        def unlike(seat: str, disc: Disc) -> tuple[bool, ...]:
            return (
                seat != shooter.seat,
                (disc.radius, disc.mass) != (shooter.radius, shooter.mass),
                disc.id != shooter.disc,
            )

        pick = min(step.picks, key=lambda pick: unlike(pick.seat, state.discs[pick.disc]))
        disc, shot = state.discs[pick.disc], shooter.shot if pick.seat == shooter.seat else NO_SHOT
        attempt = Attempt(pick.seat, disc.side, shot, disc.radius, disc.mass, disc.id)
        return dataclasses.replace(setup, state=state, attempts=(attempt,), goal=None)


def _discs_apart(turn: Turn, other: Turn) -> int:
    """Return by how many discs left two turns differ, over the sides that both have."""
    return sum(abs(left - had) for left, had in zip(turn.left, other.left, strict=False))


def _with_loose_discs(setup: Setup, discs: Sequence[Disc]) -> Setup:
    """Return a loose setup with these discs, numbered in order. Raise Refused if there are too many."""
    if len(discs) >= MAX_DISCS:
        raise Refused(_FULL)
    numbered = tuple(replace(disc, id=number, owner=None) for number, disc in enumerate(discs))
    return dataclasses.replace(setup, state=replace(setup.state, discs=numbered), goal=None)


def _holding(state: State, shooter: Attempt) -> State:
    """Return `state` with a disc of the shooter's own kind in their hand, in place of another."""
    held = next(disc for disc in state.discs_at("hand", shooter.side) if disc.owner in (None, shooter.seat))
    for disc in (held, *state.discs_at("gutter", shooter.side)):
        if (disc.radius, disc.mass, disc.owner) == (shooter.radius, shooter.mass, held.owner):
            return state.with_discs([held.moved_to("gutter"), disc.moved_to("hand")])
    return state.with_discs([replace(held, radius=shooter.radius, mass=shooter.mass)])
