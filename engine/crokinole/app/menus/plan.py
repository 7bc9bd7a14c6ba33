"""A game that is being set up: its rules, and who sits where."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from crokinole.app.menus.option_names import in_labels
from crokinole.app.menus.seatings import people_by_way, seating_name
from crokinole.board import BOARD
from crokinole.catalogue.library import Listing
from crokinole.catalogue.preset import (
    FORMAT,
    THE_BOARD,
    Preset,
    on_board,
    preset_from,
    same_rules,
    sections,
    with_modifier,
    with_value,
    without_modifier,
)
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, openings, overridden, referee_for
from crokinole.catalogue.sharing import from_shared, is_shared
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.fields import Field, plain
from crokinole.files.text import sentence
from crokinole.look import Look
from crokinole.play.game import Game, any_seed
from crokinole.play.match import BEST_OF, start_match, two_sided
from crokinole.play.record import HUMAN, Player
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import computer, computers
from crokinole.rules.referee import Referee
from crokinole.shots import SEATS
from crokinole.state import State
from crokinole.storage.last_plan import LastPlan


class _SetUp(NamedTuple):
    """A set-up is the part of a plan that belongs to one game or preset."""

    as_listed: Preset | None
    preset: Preset | None
    seats: int
    levels: dict[str, str]
    openings: dict[int, State]
    looks: dict[int, Look]
    chose_seats: bool


class Plan:
    """A plan keeps choices that do not go together as they are, and `fault` says what is wrong.

    Where a newly chosen game cannot keep an earlier choice, `notes` says so.
    """

    def __init__(self, registry: PluginRegistry) -> None:
        self.registry = registry
        self.listed = ""  # the name of the game or preset that it began as
        self.preset: Preset | None = None
        self.as_listed: Preset | None = None
        self.levels = dict.fromkeys(SEATS, next(iter(LEVELS))) | {"south": HUMAN}
        self.count = self._picked = 0  # only a count that the player picked carries over to another preset
        self._chose_seats = False  # whether they picked it by itself, and not by saying who plays
        self.openings: dict[int, State] = {}
        self.looks: dict[int, Look] = {}
        self.best_of = 1
        self.fault = ""
        self.notes: list[str] = []
        self._as_opened: _SetUp | None = None  # before the player changed anything
        self._left: dict[str, _SetUp] = {}  # by name, the games that the player changed and then left

    @property
    def state(self) -> State | None:
        return self.openings.get(self.count)

    @property
    def way(self) -> str:
        """How the people play: "Alone", "Together" or "Against"; or nothing if there are none."""
        seats = self.state.seats if self.state else {}
        sides = [side for seat, side in seats.items() if self.levels[seat] == HUMAN]
        return (
            ""
            if not sides
            else "Alone"
            if len(sides) == 1
            else "Together"
            if len(set(sides)) == 1
            else "Against"
        )

    def ways(self) -> dict[str, tuple[int, list[str]]]:
        """For each way that these rules can be played: the number of seats, and those that people take."""
        found: dict[str, tuple[int, list[str]]] = {}
        for count, state in self.openings.items():
            for way, people in people_by_way(state).items():
                found.setdefault(way, (count, people))
        return {way: found[way] for way in ("Alone", "Together", "Against") if way in found}

    def play_it(self, way: str) -> None:
        """Seat the people in that way. Seats that the player has chosen stay, if they allow it."""
        (count, people), self.notes = self.ways()[way], []
        if self._chose_seats and self.state:
            if way in (here := people_by_way(self.state)):
                count, people = self.count, here[way]
            else:
                self._chose_seats = False
                self.notes.append(f"For “{way}”, the seats are now “{seating_name(self.openings[count])}”.")
        usual = next((it for it in self.levels.values() if it != HUMAN), next(iter(LEVELS)))
        for seat, level in self.levels.items():
            self.levels[seat] = HUMAN if seat in people else usual if level == HUMAN else level
        self.seat(count)

    def choose_seats(self, count: int) -> None:
        """Take that many seats. Nobody moves, so this says if the people now play in another way."""
        way, self._chose_seats = self.way, True
        self.seat(count)
        changed = way and self.way not in ("", way)
        self.notes = [f"In these seats, you play “{self.way}” and not “{way}”."] if changed else []

    def recall(self, last: LastPlan) -> None:
        """Take up an earlier set-up, as far as it can still be played."""
        self.levels |= {
            it: level for it, level in last.levels.items() if it in SEATS and level in (HUMAN, *computers())
        }
        self.best_of = last.best_of if last.best_of in BEST_OF else 1
        if last.preset and last.as_listed:
            self.begin(last.preset, last.seats)
            self.listed, self.as_listed = last.listed, last.as_listed

    def open(self, listing: Listing) -> None:
        """Go to a game or preset. One that the player has set up before comes back as they left it."""
        self.leave()
        left = self._left.pop(listing.name, None)
        # An earlier set-up stands, unless its file has changed, or the day has.
        if left and left.as_listed == listing.load():
            self.listed, self.as_listed, self.preset = listing.name, left.as_listed, left.preset
            self.levels, self.openings, self.looks = left.levels, left.openings, left.looks
            self.notes, self._as_opened, self._chose_seats = [], None, left.chose_seats
            self.seat(left.seats)
        else:
            self.choose(listing)
            self._as_opened = self._set_up()

    def leave(self) -> None:
        """Keep what the player has changed in this game, for when they come back to it."""
        if self.listed and self.preset and self._set_up() != self._as_opened:
            self._left[self.listed] = self._set_up()

    def set_up_among(self, names: Collection[str]) -> str:
        """Return whichever of these games and presets the player was at last, or nothing."""
        return next((name for name in (self.listed, *reversed(self._left)) if name in names), "")

    def _set_up(self) -> _SetUp:
        return _SetUp(
            self.as_listed,
            self.preset,
            self.count,
            dict(self.levels),
            self.openings,
            self.looks,
            self._chose_seats,
        )

    def choose(self, listing: Listing) -> None:
        """Go to a game or preset as it is listed, keeping the people and any board that was picked."""
        way, before, listed = self.way, self.preset, self.as_listed
        seating = seating_name(self.state) if self.state and self._chose_seats else ""
        try:
            self.begin(listing.load())
            if before and before.game != self.rules.game and self.state:
                self._keep_people(way, seating)
            if before and listed and before.board != listed.board and self.rules.board == BOARD:
                self._keep_board(before)
        except CrokinoleError as error:
            self.preset, self.openings, self.fault = None, {}, str(error)
        self.listed = listing.name

    def climb(self, listing: Listing) -> None:
        """Go to another rung of the game's ladder, with the same seats and the player's own house rules."""
        now, listed, count = self.rules, self.as_listed or self.rules, self.count
        changed = [
            (section, field.name, self.value(section, field.name)) for section, field in self._changed()
        ]
        self.seat(count)
        self.choose(listing)
        preset = self.rules
        for name in now.modifiers:
            if name not in listed.modifiers:
                preset = with_modifier(preset, name, self.registry)
        for section, key, value in changed:
            if section in sections(preset, self.registry) and section != THE_BOARD:
                preset = with_value(preset, section, key, value)
        self.adopt(preset)

    def _keep_people(self, way: str, seating: str) -> None:
        """Carry the way of playing and any seats that were chosen into another game, where it has them."""
        counts = {seating_name(state): count for count, state in self.openings.items()}
        if seating in counts:
            self._chose_seats = True
            self.seat(counts[seating])
            return
        if way:
            self.play_it(way if way in (ways := self.ways()) else list(ways)[-1])
        if way not in ("", self.way):
            self.notes.append(f"This game has no “{way}”, so it is set to “{self.way}”.")
        elif seating:
            now = seating_name(self.openings[self.count])
            self.notes.append(f"This game has no “{seating}”, so it is set to “{now}”.")

    def _keep_board(self, before: Preset) -> None:
        """A board that was picked stays on the table from one game to the next, where it can."""
        usual = self.rules
        self.adopt(replace(usual, board=before.board, physics=before.physics))
        if self.fault:
            self.adopt(usual)
            self.notes.append(
                f"This game cannot be played on “{before.board.title}”, so it has its usual board."
            )

    def begin(self, preset: Preset, count: int = 0) -> None:
        same_game = self.preset and self.preset.game == preset.game
        self.listed, self.as_listed, self.openings, self.notes = "", preset, {}, []
        self.count = count or (self._picked if same_game else 0)
        self._picked, self._chose_seats = self.count, bool(self._chose_seats and same_game)
        self.adopt(preset)
        if self._picked and self.state and self.count != self._picked:
            self.notes.append(
                f"These rules are not for {self._picked}, so it is set to “{seating_name(self.state)}”."
            )

    def adopt(self, preset: Preset) -> None:
        listed = self.as_listed
        if listed and preset.summary in ("", listed.summary):
            usual = replace(preset, board=listed.board, physics=listed.physics)
            # A description of other rules would mislead.
            preset = replace(preset, summary=listed.summary if same_rules(usual, listed) else "")
        self.preset, self.fault = preset, ""
        try:
            states, referee = openings(preset, self.registry), referee_for(preset, self.registry)
            looks = {count: referee.look(state) for count, state in states.items()}
            if self.state and self.count not in states:
                # The seats stay as they are, for the player may be on the way to a value that suits them.
                states[self.count], looks[self.count] = self.state, self.looks[self.count]
                self.fault = self._why_not_these_seats(referee, self.state)
            self.openings, self.looks = states, looks
            self.count = self.count if self.count in states else next(iter(states))
        except CrokinoleError as error:
            self.fault = self.in_words(str(error))

    def _why_not_these_seats(self, referee: Referee, seated: State) -> str:
        try:
            first_state(self.registry.game(self.rules.game), referee, self.count, Random(0), self.rules.board)
        except BadInput as error:
            why = sentence(self.in_words(str(error)))
            return f"“{seating_name(seated)}” cannot start yet: {why} Change that rule, or change who plays."
        return ""

    def in_words(self, message: str) -> str:
        """A message about the rules, with each option called what the page calls it."""
        with suppress(CrokinoleError):
            for section, (fields, _) in sections(self.rules, self.registry).items():
                message = message.removeprefix(f"{section}: ")
                message = in_labels(message, fields)
        return message

    def renew(self) -> None:
        """Check the rules against the registry again, whose plugins may have gone or gained options."""
        self.adopt(preset_from(to_builtins(self.rules) | {"format": FORMAT.newest}, self.registry))

    def seat(self, count: int) -> None:
        self.count = self._picked = count
        self.adopt(self.rules)

    def changes(self) -> list[str]:
        """The names of the options and modifiers that differ from the game as it is listed."""
        now, listed = self.rules, self.as_listed or self.rules
        changed = []
        for name in {**listed.modifiers, **now.modifiers}:
            if (name in now.modifiers) != (name in listed.modifiers):
                changed.append(self.registry.modifier(name).title)
        changed += [field.label for section, field in self._changed() if section != THE_BOARD]
        return [f"“{name}”" for name in changed]

    def _changed(self) -> Iterator[tuple[str, Field]]:
        was = sections(self.as_listed or self.rules, self.registry)
        for section, (fields, values) in sections(self.rules, self.registry).items():
            before = was[section][1] if section in was else {key: it.default for key, it in fields.items()}
            for key, field in fields.items():
                if values.get(key) != plain(field.check(before.get(key))):
                    yield section, field

    def value(self, section: str, key: str) -> Any:
        return sections(self.rules, self.registry)[section][1][key]

    def put_on(self, board: str) -> None:
        """Play on the board of that name, unless these rules cannot be played on it."""
        preset = on_board(self.rules, board, self.registry)
        if not self.fault:
            referee_for(preset, self.registry)
        self.adopt(preset)

    def warnings(self) -> list[str]:
        """On each option that the player has changed to no effect."""
        changed = {(section, field.name) for section, field in self._changed()}
        found = (
            overridden(self.rules, self.registry, self.count, changed) if changed and not self.fault else []
        )
        return [self.in_words(it) for it in found]

    def change(self, section: str, key: str, value: Any) -> None:
        if isinstance(value, str) and is_shared(value):
            self.begin(from_shared(self.rules.game, key, value, self.registry), self.count)
        else:
            self.adopt(with_value(self.rules, section, key, value))

    def type_in(self, section: str, key: str, text: str) -> None:
        """Change an option that is text. What the game refuses is not taken, so it stays in its box."""
        before, sound = self.rules, not self.fault
        self.change(section, key, text)
        if sound and (fault := self.fault):
            self.adopt(before)
            raise BadInput(fault)

    def modify(self, name: str, on: bool) -> None:
        self.adopt(
            with_modifier(self.rules, name, self.registry) if on else without_modifier(self.rules, name)
        )

    @property
    def rules(self) -> Preset:
        if not self.preset:
            raise CrokinoleError(self.fault)
        return self.preset

    def sound_rules(self) -> Preset:
        if self.fault:
            raise CrokinoleError(self.fault)
        return self.rules

    def start(self, person: Callable[[str], Player]) -> Game:
        preset = self.sound_rules()
        players = [
            person(seat) if self.levels[seat] == HUMAN else computer(self.levels[seat])
            for seat in self.openings[self.count].seats
        ]
        best_of = self.best_of if two_sided(self.openings[self.count]) else 1
        return start_match(preset, self.registry, players, any_seed(), best_of, trace=True)
