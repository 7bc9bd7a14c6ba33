"""`crokinole simulate`, and `replay --json` of what it records."""

import json
import os
import re
import subprocess
from contextlib import suppress

import pytest

from cli.running import COMMAND, SHORT_GAME, check_discs, check_shot, complaint, reports, run, run_apart
from marks import slow


def recount(discs, sides):
    tally = [0] * sides
    for disc in discs:
        tally[disc["side"]] += {"bowl": 20, "board": disc.get("value")}.get(disc["place"], 0)
    return tally


def test_the_report_of_a_classic_game_adds_up():
    (game,) = reports("simulate", "classic", "--seed", 4)
    assert (game["game"], game["seed"], game["finished"]) == ("classic", 4, True)
    assert game["seats"] == [
        {"seat": "south", "side": 0, "player": "novice"},
        {"seat": "north", "side": 1, "player": "novice"},
    ]
    steps, rounds = game["steps"], game["rounds"]
    assert [(step["label"], step["round"]) for step in steps] == [
        (label, number) for number in range(1, len(rounds) + 1) for label in ["shot"] * 24 + ["count"]
    ]
    for step in steps:
        check_shot(step) if step["label"] == "shot" else check_discs(step["discs"])
    for done, last_shot, count in zip(rounds, steps[23::25], steps[24::25], strict=True):
        assert done["tally"] == recount(last_shot["discs"], 2)
        assert done["points"] == [tally - min(done["tally"]) for tally in done["tally"]]
        assert {disc["place"] for disc in count["discs"]} == {"hand"}
    assert game["score"] == [sum(done["points"][side] for done in rounds) for side in (0, 1)]
    assert game["score"][game["winner"]] >= 100 > game["score"][1 - game["winner"]]


def test_the_report_of_zombies():
    games = reports("simulate", "zombies", "--seed", 1, "--games", 3)
    for game in games:
        steps = game["steps"]
        assert [step["label"] for step in steps[:4]] == ["incoming", "shot", "shot", "advance"]
        rolls = ["".join(step["faces"]) for step in steps if step["label"] == "incoming"]
        assert rolls == game["challenge"].split()[: len(rolls)]
        assert len(game["challenge"].split()) == 16
        assert [disc["side"] for disc in steps[0]["discs"]] == [0] * 8 + [1] * 8
        valid = [step for step in steps if step.get("valid")]
        sunk = [
            disc for step in valid for disc in step["rest"] if (disc["side"], disc["place"]) == (0, "hole")
        ]
        assert game["twenties"] == len(sunk)
        assert (len(game["rounds"]), sum(game["score"])) == (4, 8)
        counted = [
            recount(steps[at - 1]["discs"], 2) for at, it in enumerate(steps) if it["label"] == "count"
        ]
        assert [done["tally"] for done in game["rounds"]] == counted + [[0, 0]] * (4 - len(counted))
    assert any(game["steps"][-1]["label"] == "forfeit" for game in games)


def test_a_personal_disc_has_an_owner():
    (game,) = reports("simulate", "zombies", "--seats", "novice,novice", "--set", "colours=2", "--seed", 1)
    assert [it.get("owner") for it in game["steps"][0]["discs"]] == ["south"] * 4 + ["north"] * 4 + [None] * 8


@pytest.mark.slow
def test_a_draw_has_no_winner():
    games = reports(
        "simulate", "tournament", "--set", "rounds=2", "--set", "discs_per_side=1", "--games", 12, "--seed", 0
    )
    assert all((game["winner"] is None) == (game["score"] == [2, 2]) for game in games)
    assert None in [game["winner"] for game in games]


@pytest.mark.slow
def test_further_games_take_the_next_seeds():
    games = reports("simulate", *SHORT_GAME, "--seed", 7, "--games", 3)
    assert [game["seed"] for game in games] == [7, 8, 9]
    assert games[0]["steps"] != games[1]["steps"]
    assert json.loads(run_apart("simulate", *SHORT_GAME, "--seed", 9, "--json").out) == games[2]


def test_a_game_with_no_seed_reports_the_one_that_brings_it_back():
    (game,) = reports("simulate", *SHORT_GAME)
    assert reports("simulate", *SHORT_GAME, "--seed", game["seed"]) == [game]


def test_seats_are_filled_in_playing_order_from_south():
    (game,) = reports("simulate", "cutthroat", "--seats", "novice, Novice ,novice", "--set", "target=5")
    assert [(it["seat"], it["side"]) for it in game["seats"]] == [("south", 0), ("west", 1), ("north", 2)]


def test_a_modifier_and_its_options():
    flags = ["--with", "one-cheek", "--set", "one-cheek.easy_deg=0", "--set", "one-cheek.lean_mm=0"]
    (game,) = reports("simulate", *SHORT_GAME, *flags, "--seed", 1)
    assert any(step.get("aim_error") for step in game["steps"])


def test_a_preset_by_its_path(tmp_path):
    path = tmp_path / "club night.toml"
    path.write_text('game = "tournament"\n[options]\ndiscs_per_side = 2\nrounds = 3\n[modifiers.one-cheek]\n')
    (game,) = reports("simulate", path)
    assert (game["game"], len(game["steps"])) == ("tournament", 15)


def test_the_readable_output_tells_the_same_games():
    words = ["simulate", *SHORT_GAME, "--seed", 1, "--games", 2]
    games, ran = reports(*words), run(*words)
    expected = []
    for game in games:
        expected.append(f"Tournament, seed {game['seed']}: south novice (Red), north novice (Blue)")
        for number, done in enumerate(game["rounds"], 1):
            told = "  Round {}: counted Red {}, Blue {}; points Red {}, Blue {}"
            expected.append(told.format(number, *done["tally"], *done["points"]))
        verdict = {0: "Red wins", 1: "Blue wins", None: "A draw"}[game["winner"]]
        expected.append("  {} · Red {}, Blue {}".format(verdict, *game["score"]))
    won = [game["winner"] for game in games].count
    expected.append(f"Games won: Red {won(0)}, Blue {won(1)}; drawn {won(None)}")
    assert (ran.code, ran.out.splitlines(), ran.err) == (0, expected, "")


def test_the_readable_output_of_zombies_ends_with_the_challenge():
    (game,) = reports("simulate", "zombies", "--seed", 1)
    assert f"  Challenge: {game['challenge']} · " in run("simulate", "zombies", "--seed", 1).out


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_a_pipe_gets_only_the_reports(tmp_path):
    ours, theirs = os.openpty()
    words, shown = ["simulate", *SHORT_GAME, "--games", "3", "--json"], b""
    with (tmp_path / "out").open("wb") as out:
        process = subprocess.Popen(
            [*COMMAND, *words], stdout=out, stderr=theirs, env=os.environ | {"TERM": "xterm"}
        )
    os.close(theirs)
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert process.wait() == 0
    assert re.search(rb"Games.*0/3.*3/3", shown, re.DOTALL)
    assert [json.loads(line)["finished"] for line in (tmp_path / "out").read_text().splitlines()] == [
        True
    ] * 3


@pytest.mark.slow
def test_a_reader_that_stops_early_causes_no_traceback():
    words = ["simulate", *SHORT_GAME, "--games", "1000", "--json"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["clasic"], ["'clasic'", "Did you mean 'classic'", "tournament"]),
        (["one-cheek"], ["modifier", "--with one-cheek"]),
        (["nowhere.toml"], ["nowhere.toml", "cannot be read"]),
        (["classic", "--with", "two-cheeks"], ["--with", "one-cheek"]),
        (["classic", "--set", "targt=5"], ["targt", "target"]),
        (["classic", "--set", "target=many"], ["target", "a whole number from 1 to 1000"]),
        (["classic", "--set", "target"], ["KEY=VALUE"]),
        (["classic", "--set", "one-cheek.lean_mm=5"], ["--with one-cheek"]),
        (["zombies", "--set", "challenge=1N 9E"], ["roll 2", "9E"]),
        (["classic", "--seats", "novice,wizard"], ["--seats", "wizard", "novice"]),
        (["classic", "--seats", ""], ["--seats", "novice"]),
        (["classic", "--seats", "human,novice"], ["--seats", "crokinole play"]),
        (["cutthroat", "--seats", "novice,novice"], ["--seats", "teams = false"]),
        (["classic", "--games", "0"], ["--games"]),
        (["classic", "--games", "100001"], ["--games", "100000"]),
        (["classic", "--seed", "x"], ["--seed"]),
        ([], ["VARIANT"]),
    ],
)
def test_bad_input_is_named_with_what_is_allowed(words, named):
    message = complaint("simulate", *words)
    assert [word for word in named if word not in message] == []


def test_a_traceback_comes_only_with_debug():
    plain, debug = run_apart("simulate", "clasic"), run_apart("simulate", "clasic", "--debug")
    assert (plain.code, len(plain.err.splitlines())) == (2, 1)
    assert "Traceback" in debug.err


def test_a_record_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    assert f"{tmp_path}: cannot be written" in complaint("simulate", *SHORT_GAME, "--out", tmp_path)


def test_bad_input_leaves_an_earlier_record_whole(tmp_path):
    path = tmp_path / "games.json"
    path.write_text("earlier")
    complaint("simulate", "classic", "--set", "target=0", "--out", path)
    assert path.read_text() == "earlier"


class TestReplay:
    @pytest.fixture
    def path(self, tmp_path):
        return tmp_path / "games.json"

    @pytest.mark.parametrize(
        "game", [SHORT_GAME, *slow(["zombies", "--with", "one-cheek", "--set", "nights=1"])]
    )
    def test_it_prints_what_simulate_printed(self, path, game):
        played = reports("simulate", *game, "--seed", 3, "--games", 2, "--out", path)
        assert reports("replay", path) == played == reports("simulate", *game, "--seed", 3, "--games", 2)
        assert reports("replay", path, "--game", 2) == played[1:]

    def test_a_record_opens_the_same_after_physics_is_retuned(self, path):
        played = reports("simulate", *SHORT_GAME, "--out", path)
        record = json.loads(path.read_text("utf-8"))
        record["preset"]["physics"]["friction"] = 0.3
        path.write_text(json.dumps(record), "utf-8")
        assert reports("replay", path) == played

    def test_an_unfinished_game_has_no_winner(self, path):
        (played,) = reports("simulate", *SHORT_GAME, "--out", path)
        record = json.loads(path.read_text("utf-8"))
        path.write_text(json.dumps(record | {"entries": record["entries"][:3], "over": None}), "utf-8")
        (game,) = reports("replay", path)
        assert (game["steps"], game["finished"], game["winner"]) == (played["steps"][:3], False, None)

    def test_a_game_that_the_record_lacks(self, path):
        reports("simulate", *SHORT_GAME, "--out", path)
        assert "--game must be from 1 to 1" in complaint("replay", path, "--json", "--game", 2)

    @pytest.mark.parametrize(
        ("damage", "message"),
        [
            (lambda whole: b"", "empty"),
            (lambda whole: whole[: len(whole) // 2], "line 1 is damaged"),
            (lambda whole: b'game = "classic"', "not a record"),
            (lambda whole: b"\x89PNG\r\n", "not a record"),
            (lambda whole: whole.replace(b'"format":3', b'"format":99'), "newer release"),
            (lambda whole: whole.replace(b'"tournament"', b'"curling"'), "needs the plugin curling"),
        ],
    )
    def test_a_file_that_is_no_record(self, path, damage, message):
        reports("simulate", *SHORT_GAME, "--out", path)
        path.write_bytes(damage(path.read_bytes()))
        said = complaint("replay", path, "--json")
        assert str(path) in said
        assert message in said

    def test_a_missing_file(self, path):
        assert f"{path}: cannot be read" in complaint("replay", path, "--json")
