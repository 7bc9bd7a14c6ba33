"""This module holds one game that is being set up: its rules, and who sits where."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from crokinole.app.menus.option_names import with_option_labels
from crokinole.app.menus.seatings import (
    WAY_NAMES,
    people_by_way,
    seating_by_way,
    seating_name,
    way_of_playing,
)
from crokinole.catalogue.preset import (
    Preset,
    game_of,
    on_board,
    sections,
    with_modifier,
    with_value,
    without_modifier,
)
from crokinole.catalogue.preset_toml import reloaded
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rule_changes import (
    changed_labels,
    changed_options,
    with_true_summary,
)
from crokinole.catalogue.rulebook import first_state, opening_states, overridden_option_warnings, referee_for
from crokinole.catalogue.tickets import from_shared, is_shared
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.text import with_full_stop
from crokinole.files.toml import text_without_places
from crokinole.look import Look
from crokinole.messages import msg
from crokinole.play.characters import character
from crokinole.play.game import Game, random_seed
from crokinole.play.match import is_two_sided, start_match
from crokinole.play.record import HUMAN, Player
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import computer_or_bot, opponents
from crokinole.rules.colours import with_chosen_colours, with_colour_chosen
from crokinole.rules.referee import Referee
from crokinole.shots import SEATS
from crokinole.state import State

FRIEND: Final = "friend elsewhere"  # the level of a seat that is kept for a friend; no bot can have this name
_FIRST_LEVEL: Final = next(iter(LEVELS))


class PlannedGame:
    """A `PlannedGame` is the rules, seats and colours of the game that is being set up.

    Choices that do not go together are kept, and `fault` says what is wrong. When one choice changes another,
    `notes` says so.
    """

    def __init__(self, registry: PluginRegistry) -> None:
        self.registry = registry
        self.listed = ""  # the name of the game or preset that the plan began as
        self.preset: Preset | None = None
        self.as_listed: Preset | None = None  # that preset before the player changed it
        self.levels = dict.fromkeys(SEATS, _FIRST_LEVEL) | {"south": HUMAN}
        self.bot_titles: dict[str, str] = {}  # by name, of bots that are or were here
        self.count = 0  # the number of seats
        self._picked_count = 0  # the count that the player picked; only that carries over to another preset
        self._chose_seats = False  # whether the player picked the count directly, not through Who plays
        self.openings: dict[int, State] = {}  # the first state, for each number of seats that is allowed
        self.looks: dict[int, Look] = {}
        self.best_of = 1
        self.colours: dict[str, str] = {}  # by seat, the id of the colour that was chosen for its discs
        self.fault = ""
        self.notes: list[str] = []

    @property
    def state(self) -> State | None:
        """Return the game's first state for the chosen number of seats, or None if there is none."""
        return self.openings.get(self.count)

    @property
    def way(self) -> str:
        """Return whether the people play "alone", "together" or "against" each other, or "" if none plays.

        Friends elsewhere count as people.
        """
        seats = self.state.seats if self.state else {}
        return way_of_playing([seats[seat] for seat in (*self.people, *self.friends)])

    @property
    def people(self) -> list[str]:
        """Return the seats of this game that people at this screen take."""
        return [seat for seat in (self.state.seats if self.state else ()) if self.levels[seat] == HUMAN]

    @property
    def friends(self) -> list[str]:
        """Return the seats of this game that are kept for friends elsewhere."""
        return [seat for seat in (self.state.seats if self.state else ()) if self.levels[seat] == FRIEND]

    @property
    def has_room_for_a_friend(self) -> bool:
        """Return whether the rules allow a second player."""
        return max(self.openings, default=0) > 1

    def can_go_to_a_friend(self, seat: str) -> bool:
        """Return whether another seat would stay at this screen if `seat` were a friend's."""
        return len({seat, *self.friends}) < self.count

    def give_seat(self, seat: str, level: str) -> None:
        """Seat a person, a friend or a computer. The notes go, as they spoke of those who sat before."""
        if level != self.levels[seat]:
            self.levels[seat], self.notes = level, []

    def seat_a_friend(self) -> None:
        """Keep a seat for a friend elsewhere: the last of several people's, or else one that is added."""
        if not self.has_room_for_a_friend:
            self.notes = [msg("These rules are for one player, so there is no seat for a friend.")]
            return
        if len(self.people) > 1:
            self.give_seat(self.people[-1], FRIEND)
            return
        in_these_seats = people_by_way(self.state) if self._chose_seats and self.state else {}
        ways = in_these_seats if len(in_these_seats) > 1 else self.ways()
        self.choose_way("against" if "against" in ways else "together", with_a_friend=True)

    @property
    def computer_level(self) -> str:
        """Return the level at which the computer takes a seat that a person leaves."""
        return next((level for level in self.levels.values() if level in self.computers), _FIRST_LEVEL)

    @property
    def computers(self) -> list[str]:
        """Return the names of the built-in computers, and then of the bots that play this game."""
        bots = self.registry.bots
        return [*opponents(), *(name for name, bot in bots.items() if bot.plays(self.rules.game))]

    def replace_absent_players(self) -> None:
        """Give a novice each seat of this game whose computer is gone or does not play it, and say so.

        If only friends' seats are left, the first goes to a person here.
        """
        if self.friends and len(self.friends) == self.count:
            self.levels[self.friends[0]] = HUMAN
            self.notes.append(msg("At least one seat stays at this screen."))
        self.bot_titles |= {name: bot.title for name, bot in self.registry.bots.items()}
        for seat in self.state.seats if self.state else ():
            if (level := self.levels[seat]) in (HUMAN, FRIEND, *self.computers):
                continue
            self.levels[seat], name = _FIRST_LEVEL, self.bot_titles.get(level) or character(level).name
            note = msg("{name} is not here any more, so a novice has taken that seat.", name=name)
            if level in self.registry.bots:
                note = msg("{name} does not play this game, so a novice has taken that seat.", name=name)
            if note not in self.notes:
                self.notes.append(note)

    @property
    def look(self) -> Look:
        """Return the game's appearance, with the discs in the colours that were chosen."""
        return with_chosen_colours(self.looks[self.count], self.openings[self.count], self.colours)

    def choose_colour(self, seat: str, colour: str) -> None:
        """Give the discs of `seat` the colour with that id, which any other seat that had it gives up."""
        self.colours = with_colour_chosen(
            self.colours, self.looks[self.count], self.openings[self.count], seat, colour
        )

    def ways(self) -> dict[str, str]:
        """Return which of "alone", "together" and "against" the rules allow, each with its display name."""
        return {way: WAY_NAMES[way] for way in seating_by_way(self.openings)}

    def choose_way(self, way: str, with_a_friend: bool = False) -> None:
        """Seat people and computers so that the people play "alone", "together" or "against" each other.

        A number of seats that the player chose is kept if it allows that. `with_a_friend`, the second
        person plays from elsewhere.
        """
        count, people = seating_by_way(self.openings)[way]
        self.notes = []
        if self._chose_seats and self.state:
            if way in (in_these_seats := people_by_way(self.state)):
                count, people = self.count, in_these_seats[way]
            else:
                self._chose_seats = False
                seating = seating_name(self.openings[count])
                self.notes.append(
                    msg("For “{way}”, the seats are now “{seating}”.", way=WAY_NAMES[way], seating=seating)
                )
        computer_level = self.computer_level
        for seat, level in self.levels.items():
            if seat in people:
                self.levels[seat] = FRIEND if with_a_friend and seat != people[0] else HUMAN
            elif level in (HUMAN, FRIEND):
                self.levels[seat] = computer_level
        self.set_seat_count(count)

    def choose_seats(self, count: int) -> None:
        """Use the number of seats that the player picked.

        Add a note if that changes whether the people play alone, together or against each other.
        """
        before, had_a_friend, self._chose_seats, self.notes = self.way, bool(self.friends), True, []
        self.set_seat_count(count)
        if self.friends and self.people and self.way not in ("alone", before):
            if self.way == "together":
                self.notes.append(msg("In these seats, you and your friend are on the same side."))
            else:
                self.notes.append(msg("In these seats, you play against your friend."))
        elif had_a_friend and not self.friends:
            self.notes.append(msg("None of these seats is kept for a friend elsewhere."))
        elif before and not self.friends and self.way not in ("", before):
            now = WAY_NAMES[self.way]
            self.notes.append(
                msg("In these seats, you play “{now}” and not “{before}”.", now=now, before=WAY_NAMES[before])
            )

    def begin(self, preset: Preset, count: int = 0) -> None:
        """Start the plan again from `preset`, with `count` seats.

        With no `count`, the number that the player picked carries over from another preset of the same game.
        """
        same_game = self.preset and self.preset.game == preset.game
        self.listed, self.as_listed, self.openings, self.notes = "", preset, {}, []
        self.count = count or (self._picked_count if same_game else 0)
        self._picked_count, self._chose_seats = self.count, bool(self._chose_seats and same_game)
        self.set_rules(preset)
        if self._picked_count and self.state and self.count != self._picked_count:
            self.notes.append(
                msg(
                    "These rules are not for {players}, so it is set to “{seating}”.",
                    players=self._picked_count,
                    seating=seating_name(self.state),
                )
            )

    def set_rules(self, preset: Preset) -> None:
        """Make `preset` the rules of the game being set up, and find the numbers of seats that it allows.

        Set `fault` to why the game cannot start, or to "" if it can.
        """
        if self.as_listed:
            preset = with_true_summary(self.as_listed, preset)
        self.preset, self.fault = preset, ""
        try:
            states = opening_states(preset, self.registry, self.count)
            referee = referee_for(preset, self.registry)
            looks = {count: referee.look(state) for count, state in states.items()}
            if self.state and self.count not in states:
                # The seats stay as they are, for the player may be on the way to a value that suits them.
                states[self.count], looks[self.count] = self.state, self.looks[self.count]
                self.fault = self._seating_fault(referee, self.state)
            self.openings, self.looks = states, looks
            self.count = self.count if self.count in states else next(iter(states))
        except CrokinoleError as error:
            self.fault = self.with_page_labels(error)

    def _seating_fault(self, referee: Referee, seated: State) -> str:
        """Return a sentence on why the rules refuse the seating in the state `seated`, or else ""."""
        try:
            first_state(game_of(self.rules, self.registry), referee, self.count, Random(0), self.rules.board)
        except BadInput as error:
            why = with_full_stop(self.with_page_labels(error))
            return msg(
                "“{seating}” cannot start yet: {reason} Change that rule, or change who plays.",
                seating=seating_name(seated),
                reason=why,
            )
        return ""

    def with_page_labels(self, problem: str | CrokinoleError) -> str:
        """Return a message about the rules, with each option's key replaced by its label on the page."""
        message = problem if isinstance(problem, str) else str(problem)
        with suppress(CrokinoleError):
            known = sections(self.rules, self.registry)
            if isinstance(problem, CrokinoleError):
                message = text_without_places(problem, known)
            for fields, _ in known.values():
                message = with_option_labels(message, fields)
        return message

    def recheck_rules(self) -> None:
        """Check the rules against the registry again, whose plugins may have gone or gained options."""
        self.set_rules(reloaded(self.rules, self.registry))

    def set_seat_count(self, count: int) -> None:
        """Use that number of seats, and check the rules against it."""
        self.count = self._picked_count = count
        self.set_rules(self.rules)

    def changed_labels(self) -> list[str]:
        """Return the labels of the options and modifiers that the player has changed from the usual rules."""
        return changed_labels(self.as_listed or self.rules, self.rules, self.registry)

    def value(self, section: str, key: str) -> Any:
        """Return the present value of the option `key` in that section of the rules."""
        return sections(self.rules, self.registry)[section][1][key]

    def choose_board(self, board: str) -> None:
        """Play on the board of that name. Raise BadInput if these rules cannot be played on it."""
        preset = on_board(self.rules, board, self.registry)
        if not self.fault:
            referee_for(preset, self.registry)
        self.set_rules(preset)

    def warnings(self) -> list[str]:
        """Return a warning for each option that the player has changed, but that has no effect."""
        options = changed_options(self.as_listed or self.rules, self.rules, self.registry)
        changed = {(section, field.name) for section, field in options}
        if self.fault or not changed:
            return []
        return [
            self.with_page_labels(warning)
            for warning in overridden_option_warnings(self.rules, self.registry, self.count, changed)
        ]

    def change(self, section: str, key: str, value: Any) -> None:
        """Set the option `key` in that section of the rules to `value`.

        If the value is a pasted line that shares a challenge, take all the rules from that line instead.
        """
        if isinstance(value, str) and is_shared(value):
            self.begin(from_shared(self.rules.game, key, value, self.registry), self.count)
        else:
            self.set_rules(with_value(self.rules, section, key, value))

    def change_text(self, section: str, key: str, text: str) -> None:
        """Set an option that is text. If the game refuses the text, keep the old value and raise BadInput."""
        before, was_playable = self.rules, not self.fault
        self.change(section, key, text)
        if was_playable and (fault := self.fault):
            self.set_rules(before)
            raise BadInput(fault)

    def set_modifier(self, name: str, on: bool) -> None:
        """Add the modifier `name` to the rules, or remove it."""
        self.set_rules(
            with_modifier(self.rules, name, self.registry) if on else without_modifier(self.rules, name)
        )

    @property
    def rules(self) -> Preset:
        """Return the plan's preset. Raise CrokinoleError if the chosen one could not be loaded."""
        if not self.preset:
            raise CrokinoleError(self.fault)
        return self.preset

    def playable_rules(self) -> Preset:
        """Return the plan's preset. Raise CrokinoleError if a game cannot start with it."""
        if self.fault:
            raise CrokinoleError(self.fault)
        return self.rules

    def players(self, person: Callable[[str], Player]) -> dict[str, Player]:
        """Return the player at each seat. `person(seat)` gives each human's `Player`."""

        def player_at(seat: str) -> Player:
            if self.levels[seat] == FRIEND:
                return Player(elsewhere=True)
            if self.levels[seat] == HUMAN:
                return person(seat)
            return computer_or_bot(self.levels[seat], self.registry)

        return {seat: player_at(seat) for seat in self.openings[self.count].seats}

    def players_in_colours(self, person: Callable[[str], Player]) -> list[Player]:
        """Return the players from south on, each with the colour that was chosen for their discs."""
        players = self.players(person)
        return [replace(player, colour=self.colours.get(seat, "")) for seat, player in players.items()]

    @property
    def match_length(self) -> int:
        """Return the most games that will be played, which is 1 if these seats cannot have a match."""
        return self.best_of if is_two_sided(self.openings[self.count]) else 1

    def start(self, person: Callable[[str], Player]) -> Game:
        """Return a new game, or a match's first, as set up. `person(seat)` gives each human's `Player`."""
        preset, players = self.playable_rules(), self.players_in_colours(person)
        return start_match(preset, self.registry, players, random_seed(), self.match_length, trace=True)
