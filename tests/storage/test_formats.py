"""The files in fixtures/format-1 were written by the first release. Never write them again."""

import json
import math
import shutil
import sys
from random import Random

import pytest
from msgspec.structs import replace

from crokinole.app.sound import impacts, sliding_speed
from crokinole.catalogue.library import read_preset
from crokinole.errors import BadInput, PluginError
from crokinole.motion import Physics
from crokinole.physics import simulate
from crokinole.play.figures import player_stats
from crokinole.play.game import Game
from crokinole.play.reports import game_report
from crokinole.play.shooting import Flick
from crokinole.shots import Shot
from crokinole.storage.bests import all_bests, keep_result
from crokinole.storage.games import load_game
from crokinole.storage.past import past_game
from crokinole.storage.progress import solved
from crokinole.storage.records import read_record, read_records, record_line
from crokinole.storage.settings import Settings, load_settings


@pytest.mark.parametrize(
    ("name", "score", "winner"), [("classic", (15, 25), 1), ("tournament", (4, 2), 0), ("zombies", (0, 4), 1)]
)
def test_a_first_record_opens_and_todays_rules_agree_with_every_step(
    first_format, registry, name, score, winner
):
    game = load_game(first_format / f"{name}.jsonl", registry)
    record = game.record
    assert (record.preset.game, record.state.score, record.over.winner) == (name, score, winner)
    for step, entry in enumerate(record.entries):
        discs = game.referee.apply(record.before(step), entry.outcome).discs
        for now, then in zip(discs, entry.state.discs, strict=True):
            # Windows' sines differ from those that made the record, in their last digit.
            assert math.dist((now.x, now.y), (then.x, then.y)) <= (1e-12 if sys.platform != "linux" else 0)
            assert replace(now, x=then.x, y=then.y) == then
    assert game.referee.next_step(record.state).winner == winner


def test_a_first_autosave_can_be_played_on(first_format, registry):
    game = load_game(first_format / "autosave.json.gz", registry)
    assert all(entry.outcome.motion.tracks for entry in game.record.entries)
    game.play(Flick(game.step.picks[0], Shot(speed=1)))
    assert len(game.record.entries) == 6


def test_the_first_settings_bests_progress_and_preset_open(first_format, home, registry):
    shutil.copytree(first_format, home)
    chosen = Settings(volume=35, mouse="flick", flick_sensitivity=0.5, aids="path", south_name="Ζωή")
    assert load_settings() == (chosen, "")
    assert solved() == {"open-twenty", "double"}
    (table,), warning = all_bests()
    assert (table.code, table.bests[0].players, warning) == ("3EW 2EW 3S 5N", "Ann & Novice (computer)", "")
    assert keep_result(read_record(home / "zombies.jsonl")).bests == table.bests
    preset = read_preset(home / "preset.toml", registry)
    assert (preset.title, preset.options["target"], list(preset.modifiers)) == (
        "Club night",
        3,
        ["one-cheek"],
    )


def test_a_record_replays_alike_after_physics_is_retuned(first_format, registry):
    def retuned(discs, launch, physics, trace):
        return simulate(discs, launch, Physics(0.3, 0.3, 0.3), trace)

    (record,) = read_records(first_format / "classic.jsonl")
    game = Game(record, registry, simulator=retuned)
    report = game_report(record, game.referee)
    game.rewind(0)
    while game.can_redo:
        game.redo()
    assert game_report(replace(game.record, helped=False), game.referee) == report
    game.rewind(0)
    again = game.play(Flick(game.step.picks[0], record.entries[0].outcome.shot))
    assert again.outcome.motion.rest != record.entries[0].outcome.motion.rest


def opens_or_is_refused(path, registry):
    """Whatever opens must be fit for all that the game does with a record."""
    try:
        game = load_game(path, registry)
    except BadInput as error:
        message = str(error)
    else:
        record = game.record
        player_stats(record)
        assert past_game(path, record).players
        for entry in record.entries:
            if entry.ruling:
                impacts(entry.outcome)
                sliding_speed(entry.outcome.motion, 0.1)
        try:
            game_report(record, game.referee)
        except PluginError as error:
            return "plugin" in str(error)
        return True
    assert message.startswith(f"{path}: ")
    assert len(message) < 600
    return False


@pytest.mark.parametrize("name", ["autosave.json.gz", "tournament.jsonl"])
def test_damaged_bytes_give_a_clear_message(first_format, registry, tmp_path, name):
    whole, path, luck = (first_format / name).read_bytes(), tmp_path / name, Random(1)
    for _ in range(25):
        at = luck.randrange(len(whole) - 1)
        path.write_bytes(whole[:at])
        assert not opens_or_is_refused(path, registry)
        path.write_bytes(whole[:at] + luck.randbytes(luck.choice((1, 9))) + whole[at + 1 :])
        opens_or_is_refused(path, registry)


@pytest.mark.parametrize(
    "text", [b"", b"\0" * 99, b"[" * 99_999, b"{}", b'{"format": 0}', b"\x1f\x8b", b"\xff"]
)
def test_what_is_no_record_is_refused(registry, tmp_path, text):
    (tmp_path / "game").write_bytes(text)
    assert not opens_or_is_refused(tmp_path / "game", registry)


TRIES = 120
WRONG = [None, -1, 0, 3, 99, 10**25, 1e308, "", "up", "north", "shot", "proceed", "roll", [], {}, True]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["autosave.json.gz", "zombies.jsonl"])
def test_a_wrong_value_anywhere_gives_a_clear_message(first_format, registry, tmp_path, name):
    (record,) = read_records(first_format / name)
    line, path, luck = record_line(replace(record, entries=record.entries[:3])), tmp_path / "game", Random(2)
    refused = 0
    for _ in range(TRIES):
        node = document = json.loads(line)
        while True:
            key = luck.choice(list(node) if isinstance(node, dict) else range(len(node)))
            key = "entries" if node is document and luck.random() < 0.6 else key
            if not (isinstance(node[key], dict | list) and node[key]) or luck.random() < 0.1:
                break
            node = node[key]
        if luck.random() < 0.2:
            del node[key]
        else:
            node[key] = luck.choice(WRONG)
        path.write_text(json.dumps(document))
        refused += not opens_or_is_refused(path, registry)
    assert refused > TRIES / 2
