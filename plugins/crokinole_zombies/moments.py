"""The moments of a night, each with its own words and tune."""

from collections.abc import Iterator

from crokinole import Disc, Moment, Outcome, Point, ShotOutcome, State
from crokinole_zombies import heroes
from crokinole_zombies.horde import HEROES, ZOMBIES
from crokinole_zombies.night_look import DAWN

_GREEN, _GOLD, _RED, _SKY = "#b4f542", "#ffd45e", "#ff7a62", "#8fd0ff"


def _tune(gap: float, *pitches: float) -> tuple[tuple[float, float], ...]:
    return tuple((gap * at, pitch) for at, pitch in enumerate(pitches))


def _at(discs: list[Disc]) -> tuple[Point, ...]:
    return tuple((disc.x, disc.y) for disc in discs)


def moments(before: State, outcome: Outcome, after: State) -> Iterator[Moment]:
    if isinstance(outcome, ShotOutcome):
        yield from _blows(before, outcome, after)
    if outcome.label in ("shot", "rescue"):
        yield from _heroes(before, outcome, after)
    climbed = [it for it in before.discs_at("board", ZOMBIES) if after.discs[it.id].place == "bowl"]
    if climbed:
        who = "A zombie reaches" if len(climbed) == 1 else f"{len(climbed)} zombies reach"
        yield Moment(
            f"{who} the bowl",
            f"{20 * len(climbed)} for the zombies.",
            _RED,
            ((0, 0),),
            _tune(0.2, 196, 185, 147),
        )
    if outcome.label == "count" and after.score[HEROES] - before.score[HEROES] == 2:
        sunrise = _tune(0.22, 262, 330, 392, 523, 659, 784)
        yield Moment("Dawn!", "You held the board through the night.", _GOLD, (), sunrise, DAWN)


def _blows(before: State, outcome: ShotOutcome, after: State) -> Iterator[Moment]:
    walking = before.discs_at("board", ZOMBIES)
    out = [it for it in walking if after.discs[it.id].place == "gutter"]
    hanging = before.board.hole_radius + before.board.disc_radius  # part of it is over the hole
    hangers = [it for it in walking if it.r < hanging and after.discs[it.id].place != "bowl"]
    if saved := [it for it in hangers if it in out or after.discs[it.id].r > hanging]:
        yield Moment(
            "Off the brink!",
            "That zombie was hanging over the hole.",
            _SKY,
            _at(saved),
            _tune(0.08, 880, 659, 880, 1175),
        )
    if len(out) > 1:
        words = "Double!" if len(out) == 2 else f"{len(out)} at once!"
        yield Moment(
            words, f"{len(out)} zombies with one shot.", _GREEN, _at(out), _tune(0.09, 392, 587, 523, 784)
        )
    elif out and not saved:
        yield Moment("Zombie down!", "Back to the gutter with it.", _GREEN, _at(out), _tune(0.09, 392, 587))


def _heroes(before: State, outcome: Outcome, after: State) -> Iterator[Moment]:
    lay = outcome.motion.rest if isinstance(outcome, ShotOutcome) else before.discs
    for hero in after.discs_at("hand", HEROES):
        if lay[hero.id].place != "hand":
            back = "A hero is back from the gutter."
            yield Moment(
                "Rescued!", back, _GOLD, ((0, 0),), _tune(0.11, 523, 659, 784, 1047), seat=hero.owner
            )
    if heroes.picks(after) and not after.note("saves", 0):
        for seat in before.seats:
            if heroes.picks_of(before, seat) and not heroes.picks_of(after, seat):
                yield Moment(
                    "No heroes left", "A 20 brings one back.", _RED, (), _tune(0.2, 330, 262), seat=seat
                )
