"""Checks the coach's English against fresh tries, with random errors and exact physics.

Nothing here comes from the code that writes the words. A sentence that it does not know counts as false.
"""

import math
import re
from functools import cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.play.shooting import Flick, take_shot
from crokinole.players.computer import add_random_errors
from crokinole.rules.hiding import is_hidden
from crokinole.shots import MAX_SPEED, start_point
from crokinole.steps import Over, Proceed, Proceeded, Shoot

FEW, MANY = 100, 400  # tries; a few more are taken each time that those so far leave a claim in doubt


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


USUALLY, PROMISE, FIGURE = "usually", "promise", "figure"
N, CARD = r"(-?\d+)", r"(?:“(.+)” for )?(?!your count)(.+) from (.+?) to (.+?)"
CHANCE = r": the chance is (\d+)%"
GENTLE = 1.6  # m/s

NAMES = {
    "miss": (USUALLY, lambda it: not it.valid),
    "open 20": (PROMISE, lambda it: it.sinks_twenty() and it.first is None),
    "take-out and 20": (PROMISE, lambda it: it.sinks_twenty() and it.out),
    "take-out and sink": (PROMISE, lambda it: it.twenty and it.out),
    "ricochet 20": (PROMISE, lambda it: it.sinks_twenty() and it.first is not None),
    "ricochet into the hole": (PROMISE, lambda it: it.twenty and it.first is not None),
    "bump": (PROMISE, lambda it: it.valid and it.sunk & it.ours),
    "double take-out": (PROMISE, lambda it: len(it.out) >= 2),
    "hide": (USUALLY, lambda it: it.hidden),
    "hit and hide": (USUALLY, lambda it: it.hit and it.hidden),
    "lay-up": (USUALLY, lambda it: it.stops and not it.moved),
    "shot off a post": (USUALLY, lambda it: it.first == "post"),
    "combination": (USUALLY, lambda it: it.hit and it.first in it.ours | it.neutral),
    "peel": (USUALLY, lambda it: it.out and it.gone),
    "hit and stick": (USUALLY, lambda it: it.out and it.stays and it.travel < 2),
    "hit and roll": (USUALLY, lambda it: it.out and it.stays and it.travel >= 2),
    "take-out": (USUALLY, lambda it: it.out),
    "tap": (USUALLY, lambda it: it.hit and not it.out and it.entry.outcome.shot.speed < GENTLE),
    "hit": (USUALLY, lambda it: it.hit),
    "nudge": (USUALLY, lambda it: it.moved and it.entry.outcome.shot.speed < GENTLE),
    "push": (USUALLY, lambda it: it.moved),
    "shot": (USUALLY, lambda it: it.valid),
}
# These names say only what the perfect shot does, or that it often fouls.
OTHER_NAMES = {
    "shot at the hole": lambda perfect, tries: perfect.rest.place == "hole" and perfect.first is None,
    "risky shot": lambda perfect, tries: not perfect.valid or fmean(it.valid for it in tries) < 0.75,
}
SENTENCES = {
    rf"It usually takes {N} off their count": (USUALLY, lambda it, n: it.taken == n),
    rf"It usually adds {N} to their count": (USUALLY, lambda it, n: it.taken == -n),
    r"It usually lowers their count": (USUALLY, lambda it: it.taken > 0),
    r"That should win the game": (USUALLY, Played.wins_game),
    r"They must then shoot at a disc far from the hole": (
        USUALLY,
        lambda it: (
            it.they_must_hit() and all(d.r > 1.4 * it.before.board.fifteen_line for d in it.left(it.side))
        ),
    ),
    r"The count for (.+) should go down": (
        USUALLY,
        lambda it, name: it.counts[1][it.side_called(name)] < it.counts[0][it.side_called(name)],
    ),
    r"Their count should go down": (USUALLY, lambda it: it.taken > 0),
    rf"Their count should go from {N} to {N}": (USUALLY, lambda it, *ends: it.count_goes(1 - it.side, *ends)),
    rf"That should take {CARD}, or further": (USUALLY, Played.card_goes_as_far),
    r"The round is already lost": (USUALLY, lambda it: it.lead_at_best(it.side, 20) < 0),
    r"The round is already won": (USUALLY, lambda it: it.lead_at_best(1 - it.side, 20) < 0),
    r"You need a 20 to save the round": (
        USUALLY,
        lambda it: it.lead_without_twenty() < 0 <= it.lead_at_best(it.side, 20),
    ),
    r"You need a 20 to win the round": (
        USUALLY,
        lambda it: it.lead_without_twenty() <= 0 < it.lead_at_best(it.side, 20),
    ),
    rf"This is the round's last shot, and you are {N} behind: you need a 20": (
        USUALLY,
        lambda it, n: (
            (it.in_hand(), it.lead(0)) == ((0, 0), -n)
            and it.lead_without_twenty() < 0 <= it.lead_at_best(it.side, 20)
        ),
    ),
    r"It usually takes out (?:a disc of theirs|an opposing disc)": (USUALLY, lambda it: it.out),
    r"It takes out a disc of theirs (\d+)% of the time": (FIGURE, lambda it: it.out),
    r"It usually takes out a disc that belongs to (.+)": (
        USUALLY,
        lambda it, name: any(it.before.discs[n].side == it.side_called(name) for n in it.out),
    ),
    r"It usually hits their disc, and leaves it on the board": (USUALLY, lambda it: it.hit and not it.out),
    r"It usually hits (?:their|an opposing) disc": (USUALLY, lambda it: it.hit),
    r"It usually hits a neutral disc": (USUALLY, lambda it: it.moved & it.neutral),
    r"It usually moves a disc of yours": (USUALLY, lambda it: it.moved & it.ours),
    r"It usually rebounds from a post": (USUALLY, lambda it: it.first == "post"),
    r"It usually stops on the board, and hits no disc": (USUALLY, lambda it: it.stops and not it.moved),
    r"It usually leaves the board, and hits no disc": (USUALLY, lambda it: it.gone and not it.moved),
    r"It usually pushes a disc onto a marked spot": (
        USUALLY,
        lambda it: any(it.gap(it.motion.rest[n]) <= 0 for n in it.moved),
    ),
    r"It usually pushes a disc nearer to a marked spot": (
        USUALLY,
        lambda it: any(it.gap(it.motion.rest[n]) < it.gap(it.before.discs[n]) for n in it.moved),
    ),
    r"Yours usually stops on a marked spot": (USUALLY, lambda it: it.gap(it.rest) <= 0),
    r"It has a good chance of a double": (PROMISE, lambda it: len(it.out) >= 2),
    r"It has a good chance of a 20": (PROMISE, Played.sinks_twenty),
    r"It has a good chance to knock a disc of yours in for a 20": (
        PROMISE,
        lambda it: it.sinks_twenty() and it.sunk & it.ours,
    ),
    r"A 20 counts most, and cannot be knocked off": (
        PROMISE,
        lambda it: it.sinks_twenty() and it.best_on_board() <= 20,
    ),
    rf"A perfect shot makes a double{CHANCE}": (FIGURE, lambda it: len(it.out) >= 2),
    rf"A perfect shot scores a 20{CHANCE}": (FIGURE, Played.sinks_twenty),
    rf"A perfect shot sinks a disc of yours{CHANCE}": (FIGURE, lambda it: it.twenty),
    rf"(?:If it does not drop, y|Y)ours should stay for {N}": (
        USUALLY,
        lambda it, n: it.stays and it.worth == n,
    ),
    r"(?:If it does not drop, y|Y)ours should stay on the board": (USUALLY, lambda it: it.stays),
    r"If it does not drop, yours is usually lost|Yours should leave the board": (USUALLY, lambda it: it.gone),
    r"Yours should go too": (USUALLY, lambda it: it.gone and it.out),
    rf"Yours should end in cover, for {N}": (USUALLY, lambda it, n: it.hidden and it.worth == n),
    r"Yours should end in cover": (USUALLY, lambda it: it.hidden),
    r"Your other disc should count more": (USUALLY, lambda it: it.others_gain > 0),
    r"It costs you points on another disc": (USUALLY, lambda it: it.others_gain < 0),
    r"You should get your disc back": (USUALLY, lambda it: it.after.discs[it.disc].place == "hand"),
    r"It fouls (\d+)% of the time": (FIGURE, lambda it: not it.valid),
    r"It usually fouls": (USUALLY, lambda it: not it.valid),
    r"It usually hits no opposing disc, which is a foul": (USUALLY, lambda it: not (it.valid or it.hit)),
    r"It usually misses the centre, which is a foul": (USUALLY, lambda it: not (it.valid or it.theirs)),
    rf"Your count should go from {N} to {N}": (USUALLY, lambda it, *ends: it.count_goes(it.side, *ends)),
    r"Your count should go up": (USUALLY, lambda it: it.counts[1][it.side] > it.counts[0][it.side]),
    rf"The count for (.+) should go from {N} to {N}": (
        USUALLY,
        lambda it, name, *ends: it.count_goes(it.side_called(name), *ends),
    ),
    rf"A perfect shot takes your count from {N} to {N}{CHANCE}": (
        FIGURE,
        lambda it, *ends: it.count_goes(it.side, *ends),
    ),
    rf"That should take {CARD}": (USUALLY, lambda it, label, *rest: it.card_goes(label, *map(str, rest))),
    rf"A perfect shot takes {CARD}{CHANCE}": (
        FIGURE,
        lambda it, label, *rest: it.card_goes(label, *map(str, rest)),
    ),
    rf"This is the round's last shot, and you are {N} (behind|ahead)": (
        USUALLY,
        lambda it, n, way: it.in_hand() == (0, 0) and it.lead(0) == (n if way == "ahead" else -n),
    ),
    r"This is the round's last shot, and the count is level": (
        USUALLY,
        lambda it: it.in_hand() == (0, 0) and it.lead(0) == 0,
    ),
    r"Only their hammer is still to come": (USUALLY, lambda it: it.in_hand() == (0, 1)),
    rf"You should be (?:level|{N} ahead), with only their hammer to come": (
        USUALLY,
        lambda it, n: it.in_hand() == (0, 1) and it.lead(1) == (n or 0),
    ),
    rf"After this you have {N} shots? left, and they have {N}": (USUALLY, lambda it, *n: it.in_hand() == n),
    rf"You trail {N} to {N} on 20s": (USUALLY, lambda it, a, b: a < b and it.twenties() == (a, b)),
    rf"You trail {N} to {N} on 20s, so take the chance": (
        PROMISE,
        lambda it, a, b: a < b and it.twenties() == (a, b) and it.twenty,
    ),
    rf"You trail {N} to {N} on 20s, so keep a disc in play": (
        USUALLY,
        lambda it, a, b: a < b and it.twenties() == (a, b) and it.left(it.side),
    ),
    rf"You lead {N} to {N} on 20s": (USUALLY, lambda it, a, b: a > b and it.twenties() == (a, b)),
    rf"You lead {N} to {N} on 20s, so a clear board suits you": (
        USUALLY,
        lambda it, *n: it.twenties() == n and it.lead(1) > 0 and all(d.neutral for d in it.left()),
    ),
    rf"You lead {N} to {N} on 20s, so keep the play away from the hole": (
        USUALLY,
        lambda it, a, b: (
            a > b and it.twenties() == (a, b) and all(d.r > it.before.board.fifteen_line for d in it.left())
        ),
    ),
    rf"You lead {N} to {N} on 20s, so trading discs suits you": (
        USUALLY,
        lambda it, a, b: a > b and it.twenties() == (a, b) and it.out and it.lead(1) >= 0,
    ),
    r"You have the hammer": (USUALLY, Played.has_hammer),
    r"You have the hammer, so trading discs suits you": (
        USUALLY,
        lambda it: it.has_hammer() and it.out and it.lead(1) >= 0,
    ),
    r"They have the hammer": (USUALLY, lambda it: not it.has_hammer()),
    r"They have the hammer, so trading discs is not enough": (
        USUALLY,
        lambda it: not it.has_hammer() and it.lead(0) <= 0,
    ),
    r"They must hit it, or lose their disc": (
        USUALLY,
        lambda it: it.they_must_hit() and it.stays and len(it.left(it.side)) == 1,
    ),
    r"That leaves them no open shot at the hole": (USUALLY, Played.they_must_hit),
    r"That leaves them nothing of yours to play off": (USUALLY, lambda it: not it.left(it.side)),
}
PURPOSES = {
    "On the spot": lambda it: (
        it.valid and any(it.gap(it.motion.rest[n]) <= 0 for n in it.moved - it.ours or {it.disc})
    ),
    "A take-out": lambda it: it.valid and it.out,
    "A hit": lambda it: it.valid and it.moved - it.ours,
}
# These are about the perfect shot alone, or about the other shots of the hint, whose figures are on show.
OTHER_SENTENCES = {
    "Struck just as it is lined up, it is a foul": lambda perfect, hint: not perfect.valid,
    "A perfect shot goes straight to their disc": lambda perfect, hint: perfect.first in perfect.theirs,
    "A perfect shot reaches their disc off a post": lambda perfect, hint: (
        perfect.hit and perfect.first == "post"
    ),
    "A perfect shot reaches their disc by way of another": lambda perfect, hint: (
        perfect.hit and perfect.first in perfect.ours | perfect.neutral
    ),
    "Any lead wins the round": lambda perfect, hint: not perfect.pays_for_margin,
    "Its result varies from try to try": lambda perfect, hint: True,
    "The coach finds nothing better": lambda perfect, hint: all(
        it.value <= hint.value + 1 for it in hint.ranked()
    ),
    "Every point of the margin counts": lambda perfect, hint: perfect.pays_for_margin,
    "It does about as well as a harder shot": lambda perfect, hint: any(
        it.value <= hint.value + 1 for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one loses less often": lambda perfect, hint: any(
        it.chances.loss > hint.chances.loss for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one scores more on average": lambda perfect, hint: any(
        it.points < hint.points for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one does more to win the game": lambda perfect, hint: any(
        it.value < hint.value for it in more_wins(hint)
    ),
}


def more_wins(hint):
    """The later shots of a hint that show a better chance of winning the round."""
    shown = hint.chances and hint.chances.percentages()[0]
    return [it for it in hint.ranked() if it.chances and it.chances.percentages()[0] > shown]


class Verdict(NamedTuple):
    kind: str  # the name, or the sentence with its figures left out
    is_true: bool
    detail: str


class Checker:
    """Checks what the coach says of one shot. `pays_for_margin` is known from the game's written rules."""

    def __init__(self, referee, position, hint, seed, pays_for_margin=False):
        self.referee, self.position, self.hint, self.luck = referee, position, hint, Random(seed)
        self.tries = []
        self.perfect = self.play(hint.flick.shot, NoLuck())
        self.perfect.pays_for_margin = pays_for_margin

    def play(self, shot, luck):
        at, flick = self.position, Flick(self.hint.flick.pick, shot)
        return Played(self.referee, at, take_shot(self.referee, at.state, at.step, flick, at.physics, luck))

    def fresh(self, count):
        at, shot = self.position, self.hint.flick.shot
        start = start_point(at.seat, shot.along, shot.depth, at.state.board)
        limits = self.referee.limits(at.state, at.seat, start)
        while len(self.tries) < count:
            astray = add_random_errors(shot, at.level, limits, self.luck)
            self.tries.append(self.play(replace(astray, speed=min(astray.speed, MAX_SPEED)), self.luck))
        return self.tries

    def measure(self, how, happens, figure=None, among=lambda it: True):
        """Whether the claim holds, and the share of tries that bear it out."""
        for count in range(FEW, MANY + 1, FEW):
            tries = list(filter(among, self.fresh(count)))
            share = sum(bool(happens(it)) for it in tries) / max(len(tries), 1)
            slack = (
                0.12 - abs(share - figure) if how == FIGURE else share - {USUALLY: 0.5, PROMISE: 0.35}[how]
            )
            if slack > (0.04 if how == FIGURE else 0.1):
                break
        return slack >= 0, f"{share:.0%} of {len(tries)} tries"

    def name(self):
        name = self.hint.name
        if name in OTHER_NAMES:
            return Verdict(name, OTHER_NAMES[name](self.perfect, self.fresh(FEW)), "")
        how, happens = NAMES[name]
        holds, detail = self.measure(how, happens)
        return Verdict(name, holds and bool(happens(self.perfect)), detail)

    def sentence(self, text):
        if text in OTHER_SENTENCES:
            return Verdict(text, OTHER_SENTENCES[text](self.perfect, self.hint), "")
        kind = re.sub(r"(?<!a )(?<!A )-?\b\d+\b(?!s)", "N", text)
        for pattern, (how, claim) in SENTENCES.items():
            if found := re.fullmatch(pattern, text):
                return Verdict(kind, *self.claim(text, how, claim, found.groups()))
        return Verdict(kind, False, "the checker does not know this sentence")

    def claim(self, text, how, claim, groups):
        parts = [int(it) if it and re.fullmatch(N, it) else it for it in groups]
        figure = parts.pop() / 100 if how == FIGURE else None

        def happens(played):
            return claim(played, *parts)

        if text.startswith("If it does not drop"):
            return self.measure(how, happens, among=lambda it: not it.twenty)
        # The drawn path may do better than the words only by a double, of which they then speak.
        is_drawn = happens(self.perfect) or "fouls" in text or ("takes" in text and "double" in self.hint.why)
        holds, detail = self.measure(how, happens, figure)
        return bool(holds and is_drawn), detail if is_drawn else "the drawn path contradicts it"

    def verdicts(self):
        hint = self.hint
        sentences = [self.sentence(text) for text in hint.why.removesuffix(".").split(". ")]
        is_explained = not more_wins(hint) or re.search("Another shot shows|as a harder shot", hint.why)
        titles = [it.title for it in hint.ranked()]
        labels = [Verdict("the titles differ", len(set(titles)) == len(titles), "")] if hint.next_best else []
        if "try " in hint.aside:
            labels.append(Verdict("try for 20", self.perfect.twenty, ""))
        if hint.purpose:
            label, chance = hint.purpose
            labels.append(Verdict(label, *self.measure(FIGURE, PURPOSES[label], chance)))
        return [
            self.name(),
            *sentences,
            *labels,
            Verdict("the chance of no foul", *self.measure(FIGURE, lambda it: it.valid, hint.valid)),
            Verdict("the chance of a 20", *self.measure(FIGURE, lambda it: it.twenty, hint.twenty)),
            Verdict("the order of the shots", bool(is_explained), ""),
        ]


class NoLuck:
    def gauss(self, *_):
        return 0.0
