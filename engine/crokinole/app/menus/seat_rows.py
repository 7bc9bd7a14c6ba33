"""This module makes the rows of New game that say who sits where."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from crokinole.app.menus.person_rows import device_row, one_view_row, person_rows
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.seatings import seating_name
from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.rows import Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.preset import game_of
from crokinole.club.roster import clean_name
from crokinole.files.text import folded
from crokinole.messages import join_text, msg, or_list
from crokinole.play.record import HUMAN
from crokinole.play.wording import level_name
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import level_of, opponents
from crokinole.shots import SEAT_NAMES


def seat_rows(plan: Plan, preferences: Preferences, roster: Collection[str], pads: int) -> Iterator[Row]:
    """Yield the rows that choose the number of seats, and who takes each seat.

    `roster` has the people who have played here before, and `pads` is the number of connected gamepads.
    """
    if not (state := plan.state):
        return
    yield Heading(msg("Players"))
    if len(set(state.seats.values())) > 1 or len(plan.openings) > 2:  # otherwise "Who plays" says it all
        yield _seat_count_row(plan)
    yield from (Paragraph(note, style.GOLD) for note in plan.notes)
    people = [seat for seat in state.seats if plan.levels[seat] == HUMAN]
    for seat, side in state.seats.items():
        choose_level = partial(plan.levels.__setitem__, seat)
        yield _level_row(plan, seat, side, choose_level)
        if seat in people:
            player = preferences.player(seat)
            yield from _name_rows(seat, preferences, roster)
            if len(people) > 1:
                yield device_row(seat, preferences, pads)
            yield from person_rows(seat, player, partial(preferences.choose, seat, player.name))
        else:
            role = _computer_role(side, {state.seats[person] for person in people})
            yield _opponent_row(seat, role, plan.levels[seat], choose_level)
    if len(people) > 1:
        yield one_view_row(preferences)


def _seat_count_row(plan: Plan) -> Row:
    """Return the row that chooses among the seatings that the rules allow, such as singles and doubles."""
    names = {count: seating_name(plan.openings[count]) for count in sorted(plan.openings)}
    about = [msg("How many play, and on how many sides.")]
    if others := [str(count) for count in game_of(plan.rules, plan.registry).seats if count not in names]:
        about.append(msg("With other house rules, {counts} can play.", counts=or_list(others)))
    return Chooser(msg("Seats"), names, plan.count, plan.choose_seats, join_text(" ", about))


def _level_row(plan: Plan, seat: str, side: int, choose_level: Callable[[str], object]) -> Row:
    """Return the row that gives a seat to a person, or to the computer at one of its levels."""
    livery, level = plan.looks[plan.count].livery(side, seat), plan.levels[seat]
    names = {HUMAN: msg("Person"), **{name: level_name(name) for name in LEVELS}}
    label = join_text(" · ", [SEAT_NAMES[seat], livery.name])
    row = Chooser(label, names, level, choose_level, _level_help(level), livery=livery)
    row.key = seat
    return row


def _level_help(level: str) -> str:
    """Return the help text for a seat that a person has, or that the computer has at that level."""
    if level == HUMAN:
        return msg("A person at this screen. The other choices are the computer, from weak to strong.")
    return msg(
        "The computer, with a hand that sinks about {share:.0%} of its open 20s.",
        share=float(level_of(level).twenties),
    )


def _name_rows(seat: str, preferences: Preferences, roster: Collection[str]) -> Iterator[Row]:
    """Yield the box for the name of the person in a seat, and a row that picks somebody from `roster`."""
    name, about = preferences.player(seat).name, msg("Hands, aids and figures are kept for each name.")

    def take_name(typed: str) -> None:
        preferences.seat_person(seat, clean_name(typed))

    box = TextBox(msg("Name"), name, take_name, about, hint=msg("optional"), key=f"{seat}_name")
    box.indented = True
    yield box
    if others := [known for known in roster if known != name]:
        names = {known: known for known in sorted([name, *others], key=folded)} | {"": msg("A guest")}
        chooser = Chooser(msg("Or choose"), names, name, partial(preferences.seat_person, seat), about)
        chooser.key, chooser.indented = f"{seat} roster", True
        yield chooser


def _computer_role(side: int, peoples_sides: set[int]) -> str:
    """Return the label for a computer on `side`: the people's partner, their opponent, or neither."""
    if peoples_sides == {side}:
        return msg("Partner")
    return msg("Opponent") if peoples_sides and side not in peoples_sides else msg("Computer")


def _opponent_row(seat: str, role: str, level: str, choose_level: Callable[[str], object]) -> Row:
    """Return the row that picks any computer player for a seat, each shown with its rating."""
    names = {
        name: join_text(" · ", [opponent.title, str(opponent.rating)])
        for name, opponent in opponents().items()
    }
    about = opponents()[level].about or msg("From weak to strong, each with its rating.")
    row = Chooser(role, names, level, choose_level, about)
    row.key, row.indented = f"{seat} opponent", True
    return row
