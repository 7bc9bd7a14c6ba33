"""The order of a game of Zombies: nights of waves, each of them Incoming, Defend and Advance."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from crokinole import (
    BadInput,
    Board,
    Challenge,
    Chosen,
    Disc,
    Look,
    Marker,
    Moment,
    Outcome,
    Over,
    Proceed,
    Referee,
    Roll,
    Rolled,
    Shoot,
    ShotOutcome,
    ShotRules,
    State,
    Step,
    clear_board,
    deal,
    hookimpl,
    opposing,
)
from crokinole_zombies import heroes
from crokinole_zombies.challenge import draw_challenge, read_challenge
from crokinole_zombies.dice import DICE, NUMBERS, Wave
from crokinole_zombies.explanation import explained
from crokinole_zombies.horde import HEROES, ZOMBIES, advance, advanced, bring_in
from crokinole_zombies.moments import moments
from crokinole_zombies.night_look import NIGHT, compass
from crokinole_zombies.prospects import Clock, prospects

SHOTS_IN_A_WAVE = 2


class Zombies(ShotRules, frozen=True, kw_only=True):
    """Notes: `challenge`, `wave` (from 1), `phase`, this wave's `shooters`, `saves` owed, and `twenties`."""

    challenge: Annotated[
        str,
        Meta(
            title="A friend's challenge",
            max_length=1000,
            description="Paste what a friend has sent, to meet the same zombies. Empty, the dice decide.",
        ),
    ]
    colours: Annotated[
        Literal[1, 2],
        Meta(
            title="Partners' heroes",
            extra={"labels": ("shared", "a colour each")},
            description="Partners share the heroes (1), or each has their own (2).",
        ),
    ]
    heroes: Annotated[int, Meta(ge=1, le=24, description="Heroes at the start of the game.")]
    zombies: Annotated[int, Meta(ge=1, le=24, description="Zombies waiting in the gutter each night.")]
    nights: Annotated[int, Meta(ge=1, le=12, description="Nights in a game.")]
    waves: Annotated[int, Meta(title="Waves in a night", ge=1, le=12, description="Waves in a night.")]
    max_incoming: Annotated[
        int,
        Meta(
            title="Most zombies in a wave",
            ge=1,
            le=6,
            description="The most zombies that one roll brings in.",
        ),
    ]

    def __post_init__(self) -> None:
        if self.challenge.strip():
            read_challenge(self.challenge, self.nights * self.waves)
        if self.heroes % self.colours:
            raise BadInput(f"heroes must be an even number with colours = 2, not {self.heroes}")

    @hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> State:
        if self.colours > len(seats):
            raise BadInput("colours = 2 takes 2 seats, not 1")
        state = deal(dict.fromkeys(seats, HEROES), (self.heroes, self.zombies), self)
        if self.colours == 2:
            own = state.discs_at("hand", HEROES)
            state = state.with_discs(replace(it, owner=seats[2 * it.id // self.heroes]) for it in own)
        count = self.nights * self.waves
        rolls = read_challenge(self.challenge.strip() or draw_challenge(lot, count), count)
        return _dusk(state.with_notes(challenge=" ".join(map(str, rolls)), twenties=0, saves=0))

    @hookimpl
    def next_step(self, state: State) -> Step:
        if state.round > self.nights:
            return self._result(state)
        if state.note("saves", 0):
            return heroes.whose_to_save(state)
        if self._is_lost(state):
            tonight = "Every night that is left is lost" if state.round < self.nights else "The night is lost"
            return Proceed("forfeit", f"Every hero is in the gutter. {tonight}.", counted=False)
        match state.note("phase", ""):
            case "incoming":
                rolls = read_challenge(state.note("challenge", ""), self.nights * self.waves)
                return self._incoming(
                    state, rolls[len(state.rounds) * self.waves + state.note("wave", 1) - 1]
                )
            case "defend":
                targets = opposing(state, HEROES)
                danger = any(advanced(state.discs[it].r, state.board) is None for it in targets)
                must = "Hit a zombie" + ". One in red will reach the bowl next" * danger
                return Shoot(heroes.picks(state), targets, must if targets else "")
            case "advance":
                left = state.discs_at("board", ZOMBIES)
                return Proceed("advance", "The zombies advance." if left else "No zombie is left to advance.")
        return Proceed("count")

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        match outcome:
            case Rolled(faces=faces):
                spots = Wave.showing(faces).spots(state.board)[: self.max_incoming]
                return bring_in(state, spots).with_notes(phase="defend", shooters=())
            case ShotOutcome():
                return self._after_shot(state, outcome, referee)
            case Chosen(choice=choice) if choice.disc is not None:
                return heroes.save(state, state.discs[choice.disc])
        if outcome.label == "advance":
            wave = state.note("wave", 1)
            if wave == self.waves:
                return advance(state).with_notes(phase="count")
            return advance(state).with_notes(phase="incoming", wave=wave + 1)
        if outcome.label == "forfeit":
            for _ in range(len(state.rounds), self.nights):
                state = state.with_round((0, 0), (0, 2))
            return state
        living, dead = referee.count(state)
        earned = 1 + (living > dead) - (living < dead)
        return _dusk(state.with_round((living, dead), (earned, 2 - earned)))

    def _after_shot(self, state: State, outcome: ShotOutcome, referee: Referee) -> State:
        ruling = referee.judge(state, outcome)
        state = clear_board(state, outcome, ruling)
        holed = [disc.id for disc in outcome.motion.rest if disc.place == "hole" and disc.side == HEROES]
        sunk = sum(state.discs[hero].place == "bowl" for hero in holed) if ruling.valid else 0
        shooters = (*state.note("shooters", ()), outcome.seat)
        state = state.with_notes(
            shooters=shooters,
            phase="defend" if len(shooters) < SHOTS_IN_A_WAVE else "advance",
            saves=sunk,
            twenties=state.note("twenties", 0) + sunk,
        )
        return heroes.save(state)

    def _is_lost(self, state: State) -> bool:
        """Whether a shot is still to come tonight, and no hero is left to take it."""
        phase, last = state.note("phase", ""), state.note("wave", 1) == self.waves
        return not (heroes.picks(state) or phase == "count" or (phase == "advance" and last))

    def _incoming(self, state: State, wave: Wave) -> Roll:
        named = wave.markers(state.board)
        coming = named[: min(self.max_incoming, len(state.discs_at("gutter", ZOMBIES)))]
        if not coming:
            arrivals = "no zombie is left in the gutter to come in."
        elif len(coming) == len(named):
            arrivals = f"{wave.words(len(coming))}."
        else:
            farthest = (
                "the farthest comes" if len(coming) == 1 else f"the {NUMBERS[len(coming)]} farthest come"
            )
            arrivals = f"{wave.words(len(coming))}. The dice show more, but only {farthest} in."
        text = f"Wave {state.note('wave', 1)}: {arrivals}"
        return Roll("incoming", DICE, wave.faces, text, tuple(coming))

    def _result(self, state: State) -> Over:
        points, twenties, code = state.score[HEROES], state.note("twenties", 0), state.note("challenge", "")
        summary = (
            f"{points} point{'s' * (points != 1)}, {twenties} {'twenty' if twenties == 1 else 'twenties'}"
        )
        text = {HEROES: "The heroes see the dawn!", ZOMBIES: "The zombies win", None: "A draw"}[state.leader]
        if not heroes.picks(state):
            ending = {
                HEROES: "but you won enough nights!",
                ZOMBIES: "and the zombies win",
                None: "and it is a draw",
            }
            text = f"No hero is left, {ending[state.leader]}"
        return Over(state.leader, text, Challenge(code, {"challenge": code}, (points, twenties), summary))

    @hookimpl
    def weigh_position(self, state: State, side: int, referee: Referee) -> float:
        phase = state.note("phase", "")
        shots = [SHOTS_IN_A_WAVE] * (0 if phase == "count" else self.waves - state.note("wave", 1) + 1)
        if phase in ("defend", "advance"):
            shots[0] -= len(state.note("shooters", ()))
        clock = Clock(shots, phase != "incoming", max(self.nights - state.round, 0), self.max_incoming)
        return prospects(state, clock, referee) * (1 if side == HEROES else -1)

    @hookimpl
    def explain_rules(self) -> str:
        return explained(self.nights, self.waves, self.max_incoming, own_heroes=self.colours == 2)

    @hookimpl
    def describe(self, state: State) -> list[str]:
        if state.round > self.nights:
            return ["The last night is over"]
        if self._is_lost(state) and not state.note("saves", 0):
            return [f"Night {state.round} of {self.nights}"]
        phase = "Rescue" if state.note("saves", 0) else state.note("phase", "").capitalize()
        if phase == "Defend":
            phase = f"Defend, shot {len(state.note('shooters', ())) + 1} of {SHOTS_IN_A_WAVE}"
        return [
            f"Night {state.round} of {self.nights} · Wave {state.note('wave', 1)} of {self.waves} · {phase}"
        ]

    @hookimpl
    def describe_seat(self, state: State, seat: str) -> str | None:
        waiting = heroes.picks(state) and not heroes.picks_of(state, seat)
        return "No heroes. A 20 brings one back." if waiting else None

    @hookimpl
    def narrate(self, state: State, outcome: Outcome, after: State) -> list[Moment]:
        return list(moments(state, outcome, after))

    @hookimpl
    def dress_table(self, board: Board) -> Look:
        return replace(NIGHT, owners=NIGHT.owners if self.colours == 2 else {}, board_art=compass(board))

    @hookimpl
    def mark_board(self, state: State) -> list[Marker]:
        after = advance(state).discs
        return [
            Marker((after[it.id].x, after[it.id].y), "#b4f542", (it.x, it.y))
            if after[it.id].place == "board"
            else Marker((0.0, 0.0), "#ff3c28", (it.x, it.y), alarm=True)
            for it in state.discs_at("board", ZOMBIES)
        ]

    @hookimpl
    def report_fields(self, state: State) -> dict[str, str | int]:
        return {"challenge": state.note("challenge", ""), "twenties": state.note("twenties", 0)}


def _dusk(state: State) -> State:
    """The start of a night: zombies in the gutter, and every hero who is not there in hand."""
    discs = [
        Disc(disc.id, disc.side, "gutter" if disc.side == ZOMBIES else "hand", owner=disc.owner)
        for disc in state.discs
        if disc.place != "gutter"
    ]
    return state.with_discs(discs).with_notes(wave=1, phase="incoming", shooters=())
