"""What a bot is told, how its shots are played, and what becomes of one that fails."""

import shutil
import socket
from contextlib import closing, suppress
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from bots.kit import SOURCE, game_with, install_bots
from catalogue.kit import code
from crokinole import BadInput, Choose, Idea, Shot
from crokinole.catalogue.installed import plugins_folder
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.bots import BotFailed, missing_bot
from crokinole.play.record import Player
from crokinole.players.bot_moves import BotController, DueMove, computers_and_bots
from crokinole.players.bot_trials import Trials
from crokinole.players.computer import computer_move
from crokinole.players.levels import LEVELS
from crokinole.players.thinker import Thinker
from crokinole.players.unseen_luck import with_unseen_luck_redrawn
from crokinole.rules import bot
from crokinole.storage.games import GameFile, load_game
from marks import slow

# Each shot earns a bonus that was drawn at the start, and is shown only once the shot has been played.
LUCKY = code(
    """
    discs_per_side: int = 3
    @hookimpl
    def new_game(self, seats, lot):
        state = deal({"south": 0, "north": 1}, [3, 3], self)
        return state.with_notes(bonus=tuple(lot.randrange(99) for _ in range(6)), secret=lot.random())
    @hookimpl
    def count_board(self, state):
        shots = 6 - len(state.discs_at("hand"))
        return [sum(state.note("bonus", ())[:shots]) + int(shots * 9 * state.note("secret", 0.0)), 0]
    """,
    name="lucky",
)


def move_of(game, registry, seat="south"):
    with closing(BotController(registry)) as controller:
        return controller.move(game, seat)


@pytest.mark.parametrize(
    ("variant", "seats", "settings"),
    [
        pytest.param("lucky", "nosy,novice", [[], []], marks=pytest.mark.slow),
        pytest.param(
            "zombies",
            "nosy",
            [["nights=1", "waves=2", f"challenge=1N {it}"] for it in ("2E", "6NS")],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_games_that_differ_only_in_their_luck_to_come_tell_a_bot_the_same(home, variant, seats, settings):
    registry, told, notes, shots = install_bots(LUCKY + SOURCE), [], [], []
    for seed, setting in enumerate(settings):
        game = game_with(registry, seats, *setting, variant=variant, seed=seed)
        if variant == "zombies":
            game.play()
        shots.append(move_of(game, registry).shot)
        told.append((home / "told.txt").read_text("utf-8"))
        notes.append(game.state.notes)
    assert notes[0] != notes[1]
    assert shots[0] != shots[1]
    assert told[0] == told[1]
    assert "notes={}" in told[0]
    assert "}, [], [], [Idea(" in told[0]


def test_luck_that_has_been_shown_stays_and_the_rest_is_drawn_again():
    registry = install_bots(LUCKY.replace("shots * 9", "0"))
    game = game_with(registry, "novice,novice", variant="lucky")
    game.play(computer_move(game, "south"))
    true = game.state.notes["bonus"]
    redrawn = with_unseen_luck_redrawn(game.referee, game.record.start, game.state).notes["bonus"]
    assert redrawn[0] == true[0]
    assert redrawn[1:] != true[1:]


def test_a_trial_is_perfect_and_a_rehearsal_has_the_hands_errors(registry):
    game = game_with(registry, "club,novice")
    trials = Trials(game.referee, DueMove.in_game(game, "south").position)
    twenty, short = (trials.answer("try_shot", Idea(Shot(speed=speed))) for speed in (0.9, 0.3))
    assert (twenty.ruling.valid, twenty.state.discs[0].place) == (True, "bowl")
    assert (short.ruling.broken, short.state.discs[0].place) == (("centre",), "gutter")
    assert twenty.value > short.value
    sunk = [
        trial.state.discs[0].place == "bowl" for trial in trials.answer("rehearse", Idea(Shot(speed=0.9)), 60)
    ]
    assert fmean(sunk) == pytest.approx(LEVELS["club"].twenties, abs=0.15)


@pytest.mark.slow
def test_its_shots_have_the_errors_of_its_hand():
    registry = install_bots()
    for name, hand in (("steady", "club"), ("last", "champion")):
        game = game_with(registry, f"{name},novice")
        with closing(BotController(registry)) as controller:
            aims = []
            for seed in range(100):
                game.record = replace(game.record, seed=seed)
                aims.append(controller.move(game, "south").shot.aim)
        assert stdev(aims) == pytest.approx(LEVELS[hand].aim_error, rel=0.2)


@pytest.mark.slow
def test_it_answers_questions_itself_or_leaves_them_to_the_club_player():
    registry = install_bots()
    for name, answers in (("last", {1}), ("raises", {0, 1}), ("ninth", None)):
        game = game_with(registry, f"{name},novice,novice,novice", "partners_choose=true")
        assert isinstance(game.step, Choose)
        if answers:
            assert move_of(game, registry) in answers
        else:
            with pytest.raises(BotFailed, match=r"against the rules\. There is no such choice"):
                move_of(game, registry)


FAILURES = {
    "raises": r"It broke down.* ZeroDivisionError: division by zero \(crew_plugin.py, line \d+\)",
    "dies": "its process ended",
    "quits": "SystemExit",
    "silent": "None is not a Shot",
    "wordy": "could not convert string to float: 'fast'",
    "wild": "Its move was against the rules. The speed must be above 0",
    "nan": "Its move was against the rules. The disc must start in your own quadrant",
    "thief": "Its move was against the rules. That disc may not be shot now",
    "tries-wild": "ValueError: The speed must be above 0.*crew_plugin.py",
    **dict.fromkeys(("sleeps", "spins", "busy"), "It was too slow: the limit is 0.3 seconds"),
}


@pytest.mark.parametrize("name", ["raises", *slow(*list(FAILURES)[1:])])
def test_a_bot_that_fails_is_named_and_changes_nothing(name, monkeypatch):
    if "slow" in FAILURES[name]:
        monkeypatch.setattr(bot, "MOVE_SECONDS", 0.3)
    registry = install_bots()
    game = game_with(registry, f"{name},novice")
    before = game.record
    wanted = f"The bot {name.title()}, from the plugin crew 1.2, could not move. .*{FAILURES[name]}"
    with pytest.raises(BotFailed, match=wanted) as raised, computers_and_bots(game, registry) as loop:
        loop.run()
    assert (raised.value.seat, game.record) == ("south", before)


@pytest.mark.slow
def test_a_bot_that_is_thinking_ends_when_its_game_is_left(monkeypatch):
    registry = install_bots()
    with socket.create_server(("127.0.0.1", 0)) as listener, closing(Thinker(1)) as thinker:
        monkeypatch.setenv("LISTENER", str(listener.getsockname()[1]))
        listener.settimeout(60)
        move = thinker.move(game_with(registry, "lingers,novice"), "south", registry)
        with listener.accept()[0] as lifeline:
            assert not move.done()
            thinker.abandon()
            lifeline.settimeout(15)
            with suppress(ConnectionResetError):  # which is how Windows says so
                assert lifeline.recv(1) == b""


@pytest.mark.parametrize(
    ("variant", "seats"), [("classic", "club,club,club"), ("tournament", "club,club,club,club")]
)
def test_a_game_with_no_luck_to_come_is_weighed_as_it_truly_is(registry, variant, seats):
    for seed in range(4):
        game = game_with(registry, seats, "discs_per_side=2", variant=variant, seed=seed, first=None)
        true = DueMove.in_game(game, game.state.turn).position
        fair = replace(true, state=with_unseen_luck_redrawn(game.referee, game.record.start, game.state))
        one, other = (
            Trials(game.referee, it).answer("try_shot", Idea(Shot(speed=0.8))) for it in (true, fair)
        )
        assert one == other


def test_a_saved_game_names_its_missing_bot_and_takes_no_other_of_that_name():
    registry, file = install_bots(), GameFile()
    game = game_with(registry, "novice,steady")
    game.play(computer_move(game, "south"))
    file.save(game.record)
    assert missing_bot(load_game(file.path, registry).record, registry) is None
    shutil.rmtree(plugins_folder() / "crew")
    impostor = Plugin("other", "1", "pip", bots=registry.plugins[-1].bots)
    for without in (PluginRegistry(), PluginRegistry([*registry.plugins[:-1], impostor])):
        game = load_game(file.path, without)
        wanted = "The bot Steady is missing. It needs the plugin crew 1.2, which is not installed."
        assert str(missing_bot(game.record, without)) == wanted
        with pytest.raises(BotFailed, match=wanted):
            move_of(game, without, "north")


def test_an_unknown_player_never_plays_as_another(registry):
    game = game_with(registry, "novice,novice")
    game.update_player("south", Player("wizard"))
    with pytest.raises(BadInput, match="unknown computer level 'wizard'"):
        computer_move(game, "south")
