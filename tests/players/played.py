"""What one played shot did, worked out with none of the coach's code."""

import math
import re
from functools import cached_property

from crokinole.rules.hiding import is_hidden
from crokinole.steps import Over, Proceed, Proceeded, Shoot

N = r"(-?\d+)"  # a number in a sentence or on a card


class Played:
    """One shot, as somebody who watched it would tell it."""

    def __init__(self, referee, position, entry):
        self.referee, self.side, self.entry = referee, position.side, entry
        self.before, self.after, self.motion = position.state, entry.state, entry.outcome.motion
        self.valid, self.disc = entry.ruling.valid, entry.outcome.disc
        self.rest = self.motion.rest[self.disc]
        lay = [it for it in self.before.discs if it.place == "board" and it.id != self.disc]
        self.theirs = {it.id for it in lay if it.side != self.side and not it.neutral}
        self.ours = {it.id for it in lay if it.side == self.side}
        self.neutral = {it.id for it in lay if it.neutral}
        met = [{it.a, it.b} - {self.disc} for it in self.motion.contacts if self.disc in (it.a, it.b)]
        self.first = next((it for (it,) in met if it != "rail"), None)
        self.moved = {
            disc
            for it in self.motion.contacts
            if isinstance(it.b, int) and not any(self.motion.left_at.get(d, 99) <= it.t for d in (it.a, it.b))
            for disc in (it.a, it.b)
        } - {self.disc}
        self.out = {it for it in self.theirs if self.is_off(it)}
        in_hole = {it.id for it in self.motion.rest if it.place == "hole" and it.side == self.side}
        self.sunk = {it for it in in_hole if self.after.discs[it].place != "gutter"}
        self.twenty = self.valid and bool(self.sunk)
        self.gone = self.is_off(self.disc) or self.disc in entry.ruling.removed
        self.stops = self.rest.place == "board" and not self.gone
        self.stays = self.after.discs[self.disc].place == "board"

    def is_off(self, number):
        disc, board = self.motion.rest[number], self.before.board
        on_line = disc.r + disc.radius_on(board) + board.line_width / 2 >= board.outer_line
        return disc.place == "gutter" or number in self.motion.left_at or on_line

    @cached_property
    def counts(self):
        return self.referee.count(self.before), self.referee.count(self.after)

    @property
    def taken(self):
        return sum(
            was - now for side, (was, now) in enumerate(zip(*self.counts, strict=True)) if side != self.side
        )

    def lead(self, when):
        return self.counts[when][self.side] - self.counts[when][1 - self.side]

    @property
    def worth(self):
        return self.referee.value(self.after, self.after.discs[self.disc])

    @property
    def others_gain(self):
        return self.counts[1][self.side] - self.counts[0][self.side] - self.worth

    @property
    def hit(self):
        return bool(self.moved & self.theirs)

    @property
    def hidden(self):
        return is_hidden(self.after, self.disc)

    @property
    def travel(self):
        """How many discs' widths the shot disc stopped from where the disc that it struck had lain."""
        if not isinstance(self.first, int):
            return math.inf
        struck, board = self.before.discs[self.first], self.before.board
        width = struck.radius_on(board) + self.rest.radius_on(board)
        return math.dist((struck.x, struck.y), (self.rest.x, self.rest.y)) / width

    def left(self, side=None):
        return self.after.discs_at("board", side)

    def gap(self, disc):
        spots = self.referee.markers(self.before)
        gaps = [
            math.dist((disc.x, disc.y), it.at) - (it.radius or self.before.board.disc_radius) for it in spots
        ]
        return min(gaps) if disc.place == "board" else math.inf

    def side_called(self, name):
        if name == "your score":
            return self.side
        return [it.name for it in self.referee.look(self.before).sides].index(name)

    def card_goes(self, label, name, before, after):
        def shown(state):
            cards = [it for it in self.referee.cards(state) if it.side == self.side_called(name)]
            return [str(n) for it in cards for n, word in [(it.score, None), *it.facts] if word == label]

        return (shown(self.before), shown(self.after)) == ([before], [after])

    def card_goes_as_far(self, label, name, before, least):
        cards = [it for it in self.referee.cards(self.after) if it.side == self.side_called(name)]
        (now,) = [str(n) for it in cards for n, word in [(it.score, None), *it.facts] if word == label]
        start, mark, end = (int(re.search(N, str(it))[1]) for it in (before, least, now))
        return self.card_goes(label, name, str(before), now) and (end - start) / (mark - start) >= 1

    def lead_at_best(self, side, each):
        """The lead of `side` if all its discs in play came to count `each`, and the others' nothing."""
        sunk = [len(self.before.discs_at("bowl", it)) for it in (side, 1 - side)]
        in_play = [it for it in self.before.discs if it.side == side and it.place in ("hand", "board")]
        return 20 * (sunk[0] - sunk[1]) + each * len(in_play)

    def lead_without_twenty(self):
        return self.lead_at_best(self.side, max(self.before.rules.ring_values[1:]))

    def count_goes(self, side, before, after):
        return (self.counts[0][side], self.counts[1][side]) == (before, after)

    def twenties(self):
        return tuple(len(self.before.discs_at("bowl", side)) for side in (self.side, 1 - self.side))

    def in_hand(self):
        return tuple(len(self.after.discs_at("hand", side)) for side in (self.side, 1 - self.side))

    def has_hammer(self):
        """The sides take turns and the other side is next, so we are last unless they hold more discs."""
        ours, theirs = self.in_hand()
        return ours >= theirs

    def they_must_hit(self):
        step = self.referee.next_step(self.after)
        return bool(step.targets) if isinstance(step, Shoot) else None

    def wins_game(self):
        state = self.after
        while isinstance(step := self.referee.next_step(state), Proceed):
            state = self.referee.apply(state, Proceeded(step.label))
        return isinstance(step, Over) and step.winner == self.side

    def best_on_board(self):
        discs = (it.set_down(0, r) for it in self.before.discs for r in (60, 150, 250))
        return max(self.referee.value(self.before, it) for it in discs)

    def sinks_twenty(self):
        """A 20 must really be worth 20."""
        return self.twenty and self.before.rules.ring_values[0] == 20
