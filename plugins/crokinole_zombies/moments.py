"""This module picks out the events of a night to announce, each with its own words and tune."""

from collections.abc import Iterable, Iterator

from crokinole import Disc, Messages, Moment, Outcome, Point, ShotOutcome, State
from crokinole_zombies import heroes
from crokinole_zombies.horde import HEROES, ZOMBIES
from crokinole_zombies.night_look import DAWN, HAUNTED, OVERRUN, PALE_MORNING

words = Messages(__name__)

_GREEN, _GOLD, _RED, _SKY = "#b4f542", "#ffd45e", "#ff7a62", "#8fd0ff"


def _tune(gap: float, *pitches: float) -> tuple[tuple[float, float], ...]:
    """Return a tune that plays `pitches`, in hertz, one after another and `gap` seconds apart."""
    return tuple((gap * index, pitch) for index, pitch in enumerate(pitches))


def _positions(discs: Iterable[Disc]) -> tuple[Point, ...]:
    """Return the (x, y) point of each of `discs`."""
    return tuple((disc.x, disc.y) for disc in discs)


def moments(before: State, outcome: Outcome, after: State, nights: int) -> Iterator[Moment]:
    """Yield the announcements, such as "Zombie down!", for one step of a game of that many `nights`."""
    if isinstance(outcome, ShotOutcome):
        yield from _zombie_moments(before, outcome, after)
    if outcome.label in ("shot", "rescue"):
        yield from _hero_moments(before, outcome, after)
    climbed = [
        zombie for zombie in before.discs_at("board", ZOMBIES) if after.discs[zombie.id].place == "bowl"
    ]
    if climbed:
        yield Moment(
            words.plural("A zombie reaches the bowl", "{count} zombies reach the bowl", len(climbed)),
            words.msg("{points} for the zombies.", points=before.rules.ring_values[0] * len(climbed)),
            _RED,
            ((0, 0),),
            _tune(0.2, 196, 185, 147),
        )
    if outcome.label in ("count", "forfeit"):
        yield from _closing_moments(before, outcome, after, last=after.round > nights)


def _closing_moments(before: State, outcome: Outcome, after: State, last: bool) -> Iterator[Moment]:
    """Yield the announcements that end a night, and the game too if the night is the `last`.

    Each changes the light, so that the next night has to fall again.
    """
    points = after.score[HEROES] - before.score[HEROES]
    walking = _positions(before.discs_at("board", ZOMBIES))
    sunrise = _tune(0.22, 262, 330, 392, 523, 659, 784)
    if points == 2:
        yield Moment(words.msg("Dawn!"), words.msg("You won this night."), _GOLD, (), sunrise, DAWN)
    elif points == 1:
        detail = words.msg("This night is a tie.")
        yield Moment(words.msg("A pale morning"), detail, _SKY, (), _tune(0.25, 294, 392, 440), PALE_MORNING)
    elif outcome.label == "count" and not (last and after.leader == ZOMBIES):
        groan = _tune(0.24, 294, 277, 233, 220)
        yield Moment(
            words.msg("Braaains!"), words.msg("The zombies won this night."), _GREEN, walking, groan, HAUNTED
        )
    if last and after.leader == HEROES and points < 2:
        detail = words.msg("You won more nights than the zombies.")
        yield Moment(words.msg("Dawn!"), detail, _GOLD, (), sunrise, DAWN)
    if last and after.leader == ZOMBIES:
        # This is the opening of Chopin's funeral march.
        starts = (0.0, 0.36, 0.63, 0.72, 1.08, 1.35, 1.44, 1.71, 1.8, 2.07, 2.16)
        pitches = (233.0, 233.0, 233.0, 233.0, 277.0, 262.0, 262.0, 233.0, 233.0, 220.0, 233.0)
        detail = words.msg("The zombies take the board… this time.")
        march = tuple(zip(starts, pitches, strict=True))
        yield Moment(words.msg("Overrun!"), detail, _GREEN, (*walking, (0.0, 0.0)), march, OVERRUN)


def _zombie_moments(before: State, outcome: ShotOutcome, after: State) -> Iterator[Moment]:
    """Yield the announcements for zombies that a shot knocked into the gutter, or off the hole's edge."""
    walking = before.discs_at("board", ZOMBIES)
    removed = [zombie for zombie in walking if after.discs[zombie.id].place == "gutter"]
    hangers = [
        zombie for zombie in walking if _hangs(zombie, before) and after.discs[zombie.id].place != "bowl"
    ]
    cleared = [zombie for zombie in hangers if zombie in removed or not _hangs(after.discs[zombie.id], after)]
    if cleared:
        yield Moment(
            words.msg("Off the brink!"),
            words.msg("That zombie was hanging over the hole."),
            _SKY,
            _positions(cleared),
            _tune(0.08, 880, 659, 880, 1175),
        )
    if len(removed) > 1:
        count = len(removed)
        headline = words.msg("Double!") if count == 2 else words.msg("{count} at once!", count=count)
        detail = words.plural("{count} zombie with one shot.", "{count} zombies with one shot.", count)
        yield Moment(headline, detail, _GREEN, _positions(removed), _tune(0.09, 392, 587, 523, 784))
    elif removed and not cleared:
        yield Moment(
            words.msg("Zombie down!"),
            "",
            _GREEN,
            _positions(removed),
            _tune(0.09, 392, 587),
        )


def _hangs(disc: Disc, state: State) -> bool:
    """Return whether part of `disc` is over the hole."""
    return disc.r < state.board.hole_radius + disc.radius_on(state.board)


def _hero_moments(before: State, outcome: Outcome, after: State) -> Iterator[Moment]:
    """Yield an announcement for each hero that a step rescued, and each partner that it left with none."""
    at_rest = outcome.motion.rest if isinstance(outcome, ShotOutcome) else before.discs
    for hero in after.discs_at("hand", HEROES):
        if at_rest[hero.id].place != "hand":
            detail = words.msg("A hero is back from the gutter.")
            yield Moment(
                words.msg("Rescued!"),
                detail,
                _GOLD,
                ((0, 0),),
                _tune(0.11, 523, 659, 784, 1047),
                seat=hero.owner,
            )
    if heroes.picks(after) and not after.note("saves", 0):
        for seat in before.seats:
            if heroes.picks_of(before, seat) and not heroes.picks_of(after, seat):
                yield Moment(
                    words.msg("No heroes left"),
                    words.msg("A 20 brings one back."),
                    _RED,
                    (),
                    _tune(0.2, 330, 262),
                    seat=seat,
                )
