"""This module holds one game in play: the step that is due, and what a move makes of it."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of, with_installed_plugins
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, referee_for
from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.motion import Motion, Simulator
from crokinole.play.finished_entries import check_finished_entry
from crokinole.play.record import SEED_LIMIT, Entry, Fork, Player, Record, new_id, now
from crokinole.play.shooting import Flick, PreparedShot, Simulation, judge_shot, prepare_shot
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Outcome, Over, Proceed, Proceeded, Roll, Rolled, Shoot, Step

# Far past any real game, so that a plugin whose steps never end is stopped and named.
MAX_STEPS: Final = 10_000
MAX_STEPS_WITHOUT_A_SHOT: Final = 200
_MAX_LOT_DRAWS: Final = 40


# A flick, the index of a choice, or None where the game moves on by itself.
Move = Flick | int | None


def seeded_random(seed: int | str, step: int, purpose: str) -> Random:
    """Return the random generator for one purpose at one step. An undo gets the same one again."""
    return Random(f"{seed}/{step}/{purpose}")


def random_seed() -> int:
    """Return a random seed for a game that was given none. The seed is short enough to type."""
    return Random().randrange(SEED_LIMIT)


def referee_of(record: Record, registry: PluginRegistry) -> Referee:
    """Return the referee of a recorded game, which shows the discs in the colours that its players chose."""
    referee = referee_for(record.preset, registry)
    referee.use_colours({seat: player.colour for seat, player in record.players.items()})
    return referee


class PreparedMove(NamedTuple):
    """A `PreparedMove` is a move that has been checked, and has yet to be committed."""

    number: int  # of the step that it answers
    state: State  # in which that step was due
    action: PreparedShot | Outcome  # only a shot's outcome is not yet known

    @property
    def simulation(self) -> Simulation | None:
        """Return the simulation to run before the move is committed, or None if no disc is to be shot."""
        return self.action.simulation if isinstance(self.action, PreparedShot) else None


class Game:
    """A `Game` is a record with the rules that continue it.

    A move that is refused, or that a plugin fails on, changes nothing.
    """

    record: Record
    step: Step  # the one that is due

    def __init__(
        self,
        record: Record,
        registry: PluginRegistry,
        trace: bool = False,
        simulator: Simulator | None = None,
        luck: int | None = None,
    ):
        """Take up a game where its record ends. With `trace`, shots keep the paths that playback needs.

        `luck` is a secret seed, which takes the place of the record's in every draw and is never recorded.
        """
        self.referee = referee_of(record, registry)
        self._trace, self._simulator, self._secret_seed = trace, simulator, luck
        self._undone: list[Entry] = []
        self._set_record(record)

    @classmethod
    def start(
        cls,
        preset: Preset,
        registry: PluginRegistry,
        players: Sequence[Player],
        seed: int,
        trace: bool = False,
        simulator: Simulator | None = None,
        first: int | None = None,
    ) -> "Game":
        """Return a new game by the preset's rules, with these `players` and this random `seed`.

        `first` is the side that should start. The lot is drawn again until that side does, if it ever can.
        """
        variant, referee = game_of(preset, registry), referee_for(preset, registry)
        for draw in range(_MAX_LOT_DRAWS):
            state = first_state(
                variant, referee, len(players), seeded_random(seed, -draw, "lot"), preset.board
            )
            if first in (None, state.seats[state.turn]):
                break
        record = Record(
            id=new_id(),
            started=now(),
            preset=with_installed_plugins(preset, registry),
            seed=seed,
            # A bot whose seat was taken over in the last game has it back.
            players={
                seat: replace(player, stand_in_from=None)
                for seat, player in zip(state.seats, players, strict=True)
            },
            start=state,
        )
        return cls(record, registry, trace, simulator)

    @property
    def state(self) -> State:
        """Return the state after the last step that was played."""
        return self.record.state

    def luck(self, purpose: str) -> Random:
        """Return the random generator for one purpose, such as "dice", at the step that is due."""
        seed = self.record.seed if self._secret_seed is None else self._secret_seed
        return seeded_random(seed, len(self.record.entries), purpose)

    def play(self, move: Move = None) -> Entry:
        """Prepare, simulate and commit a move on this thread, and return its entry. May raise Refused."""
        prepared = self.prepare(move)
        return self.commit(prepared, prepared.simulation.run() if prepared.simulation else None)

    def prepare(self, move: Move = None) -> PreparedMove:
        """Check a move and draw any dice or aim error, and return it ready to be simulated and committed.

        The game is not changed, and Refused is raised if the move is not allowed at the step that is due.
        """
        step, state, number = self.step, self.state, len(self.record.entries)
        if not (isinstance(step, Shoot) and isinstance(move, Flick)):
            return PreparedMove(number, state, self._outcome_without_a_shot(move))
        physics, luck = self.record.preset.physics, self.luck("aim")
        shot = prepare_shot(self.referee, state, step, move, physics, luck, self._trace, self._simulator)
        return PreparedMove(number, state, shot)

    def commit(self, prepared: PreparedMove, motion: Motion | None = None) -> Entry:
        """Judge, apply and record a prepared move, and return its entry.

        `motion` is what the move's simulation gave, if it has one. Raise Refused if the game has moved on.
        """
        number, state, action = prepared
        if number != len(self.record.entries) or state is not self.state or self.record.resigned:
            raise Refused(msg("That move was for another turn."))
        if isinstance(action, PreparedShot):
            entry = judge_shot(self.referee, action, motion)
        else:
            entry = Entry(self.step, action, self.referee.apply(state, action))
        self._append(entry)
        return entry

    def commit_entry(self, number: int, entry: Entry, is_checked: bool = False) -> None:
        """Record a finished entry that was played elsewhere as step `number`, without simulating it.

        The entry is judged and applied again, unless it `is_checked` already. Raise Refused if it does not
        answer the step that is due, or if the rules disagree with it. Its own numbers are kept, so that both
        records stay the same.
        """
        if number != len(self.record.entries):
            raise Refused(msg("That move was for another turn."))
        if not is_checked:
            check_finished_entry(self.referee, self.record, self.step, entry)
        self._append(entry)

    def resign(self, seat: str) -> None:
        """End the game because the player at `seat` gives up for their side. May raise Refused."""
        if self.record.over:
            raise Refused(msg("The game is over already."))
        if seat not in self.record.players:
            raise Refused(msg("Nobody sits there."))
        self._set_record(replace(self.record, over=self._end_by_resignation(seat), resigned=seat))
        self._undone.clear()

    def withdraw_resignation(self) -> None:
        """Let a game that was resigned go on from where it stood. Any other game stays as it is."""
        if self.record.resigned:
            self._set_record(replace(self.record, over=None, resigned=None))

    def _end_by_resignation(self, seat: str) -> Over:
        """Return the last step of a game that `seat` resigns, which is won only if one rival side is left.

        A solitaire may have a side of discs that belong to no opponent. It has no score card, and cannot win.
        """
        state = self.state
        rivals = {*state.seats.values(), *(card.side for card in self.referee.cards(state))}
        rivals.remove(state.seats[seat])
        return Over(rivals.pop() if len(rivals) == 1 else None, msg("The game was resigned"))

    def rewind(self, steps: int) -> None:
        """Go back to when only `steps` steps had been played, keeping the later ones for `redo`.

        If any are taken back, the record is marked as that of a game in which a player had help.
        """
        kept, dropped = self.record.entries[:steps], self.record.entries[steps:]
        helped = self.record.helped or bool(dropped)
        self._set_record(replace(self.record, entries=kept, over=None, resigned=None, helped=helped))
        self._undone += reversed(dropped)

    @property
    def can_redo(self) -> bool:
        """Return whether any step has been rewound, and no other played since."""
        return bool(self._undone)

    def redo(self) -> None:
        """Put back the first of the steps that were rewound."""
        self._set_record(replace(self.record, entries=(*self.record.entries, self._undone[-1])))
        self._undone.pop()

    def update_player(self, seat: str, player: Player) -> None:
        """Replace the details of the player at `seat` in the record, as when a person changes a setting."""
        if player != self.record.players[seat]:
            self.record = replace(self.record, players={**self.record.players, seat: player})

    def note_help(self) -> None:
        """Mark the record as that of a game in which a player had help."""
        if not self.record.helped:
            self.record = replace(self.record, helped=True)

    def _append(self, entry: Entry) -> None:
        """Add an entry to the record, and forget any steps that could have been redone."""
        entries = (*self.record.entries, entry)
        self._check_length(entries)
        fork = self.record.forked_from
        if fork and fork.steps >= len(entries):
            fork = Fork(fork.game, len(entries) - 1)  # an undo went back past the fork
        players = {
            seat: player.going_on_from(len(entries) - 1) for seat, player in self.record.players.items()
        }
        self._set_record(replace(self.record, players=players, entries=entries, over=None, forked_from=fork))
        self._undone.clear()

    def _check_length(self, entries: Sequence[Entry]) -> None:
        """Raise PluginError if a game has far too many entries, in all or since its last shot."""
        since_a_shot = sum(1 for _ in takewhile(lambda entry: entry.ruling is None, reversed(entries)))
        if len(entries) > MAX_STEPS:
            count = f"{len(entries) - 1:,} steps"
        elif since_a_shot > MAX_STEPS_WITHOUT_A_SHOT:
            count = f"{since_a_shot - 1} steps with no shot"
        else:
            return
        raise self.referee.plugin_error("next_step", f"its steps never end (stopped after {count})")

    def _set_record(self, record: Record) -> None:
        """Make `record` the game's record, and ask the rules which step is due at its end."""
        self.step = record.over or self.referee.next_step(record.state)
        self.record = replace(record, over=self.step if isinstance(self.step, Over) else None)

    def _outcome_without_a_shot(self, move: Move) -> Outcome:
        """Return the outcome of the choice, roll or automatic step that is due. May raise Refused."""
        match self.step, move:
            case Choose(label, _, _, choices), int(index) if 0 <= index < len(choices):
                return Chosen(label, index, choices[index])
            case Roll(label, dice, faces), None:
                luck = self.luck("dice")
                return Rolled(label, faces or tuple(int(luck.random() * len(die.faces)) for die in dice))
            case Proceed(label), None:
                return Proceeded(label)
        raise Refused(msg("That is not what the game is waiting for."))
