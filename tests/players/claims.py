"""Checks the coach's English against fresh tries, with random errors and exact physics.

Nothing here comes from the code that writes the words. A sentence that it does not know counts as false.
"""

import re
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.play.shooting import Flick, take_shot
from crokinole.players.computer import add_random_errors
from crokinole.shots import MAX_SPEED, start_point
from players.played import N, Played
from players.sentences import (
    FIGURE,
    NAMES,
    OTHER_NAMES,
    OTHER_SENTENCES,
    PROMISE,
    PURPOSES,
    SENTENCES,
    USUALLY,
    more_wins,
)

FEW, MANY = 100, 400  # tries; a few more are taken each time that those so far leave a claim in doubt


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
