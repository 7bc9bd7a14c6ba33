"""Files of many games, and what identifies a game."""

import gzip
import json
import os
import shutil
from datetime import UTC, datetime

import msgspec
import pytest

from cli.running import SHORT_GAME, reports
from crokinole.errors import BadInput
from crokinole.play.record import Fork
from crokinole.storage import records
from crokinole.storage.games import GameFile
from crokinole.storage.records import gzip_member, read_record, read_records, record_line


@pytest.mark.slow
def test_many_games_take_under_a_tenth_of_format_one(tmp_path):
    path = tmp_path / "games.jsonl"
    reports("simulate", "classic", "--set", "target=20", "--games", 2, "--seed", 1, "--out", path)
    steps = sum(len(record.entries) for record in read_records(path))
    # 500 games of format 1 took 2.1 GB, in about 175 steps each.
    assert path.stat().st_size / steps < 2.1e9 / 500 / 175 / 10


def test_the_limit_is_on_each_game_and_not_on_the_file(played, tmp_path, monkeypatch):
    record, path = played(), tmp_path / "games"
    path.write_bytes(gzip_member(line := record_line(record)) * 5)
    monkeypatch.setattr(records, "MAX_GAME_BYTES", len(line))
    assert list(read_records(path)) == [record] * 5
    monkeypatch.setattr(records, "MAX_GAME_BYTES", len(line) - 1)
    with pytest.raises(BadInput, match="line 1 is too large"):
        read_record(path)


def test_a_damaged_game_does_not_keep_the_others_from_opening(played, tmp_path):
    record, path = played(), tmp_path / "games"
    path.write_bytes(record_line(record) + b"\r\n{\n" + record_line(record))
    assert read_record(path) == read_record(path, 3) == record
    with pytest.raises(BadInput, match="line 3 is damaged"):
        list(read_records(path))


def test_endless_blank_lines_and_endless_steps_are_refused(played, tmp_path):
    path = tmp_path / "games"
    path.write_bytes(gzip_member(b"\n" * 5_000_000))
    with pytest.raises(BadInput, match="1,000 blank lines"):
        read_record(path)
    document = json.loads(record_line(played("zombies", ["nights=1", "waves=1", "heroes=1"], seats=1)))
    path.write_bytes(msgspec.json.encode(document | {"entries": document["entries"][-1:] * 10_001}))
    with pytest.raises(BadInput, match="the limit is 10,000"):
        read_record(path)


def test_a_name_that_ends_in_gz_is_gzipped(tmp_path):
    reports("simulate", *SHORT_GAME, "--out", tmp_path / "game.json.gz")
    assert json.loads(gzip.decompress((tmp_path / "game.json.gz").read_bytes()))["over"]


@pytest.mark.parametrize("name", ["classic.jsonl", "autosave.json.gz"])
def test_a_first_record_loses_nothing_and_gains_an_id_and_its_files_date(first_format, tmp_path, name):
    path = shutil.copyfile(first_format / name, tmp_path / name)
    os.utime(path, (1e9, 1e9))
    record = read_record(path)
    stored = json.loads(gzip.decompress(path.read_bytes()) if name.endswith("gz") else path.read_bytes())
    del stored["format"]
    assert holds(json.loads(msgspec.json.encode(record)), stored)
    assert (record.started.timestamp(), record.forked_from) == (1e9, None)
    assert record.id == read_record(first_format / name).id != read_record(first_format / "zombies.jsonl").id


def holds(now, was):
    """Whether everything in the old document is in the new one."""
    if isinstance(was, dict):
        return all(holds(now[key], value) for key, value in was.items())
    return len(now) == len(was) and all(map(holds, now, was)) if isinstance(was, list) else now == was


def test_a_first_autosave_keeps_its_id_its_date_and_its_file_when_it_is_played_on(first_format, tmp_path):
    path = shutil.copyfile(first_format / "autosave.json.gz", tmp_path / "game.json.gz")
    os.utime(path, (1e9, 1e9))
    record, file = read_record(path), GameFile(path)
    assert (file.save(record), file.path) == ("", path)
    assert read_record(path) == record


def test_the_second_format_opens(first_format):
    folder = first_format.with_name("format-2")
    game, other = read_records(folder / "games.json.gz")
    fork = read_record(folder / "fork.json")
    assert (game.seed, other.seed, game.started.astimezone(UTC).date()) == (
        1,
        2,
        datetime(2026, 12, 25).date(),
    )
    assert (fork.forked_from, fork.entries) == (Fork(game.id, 2), game.entries[:2])
    for entry in game.entries:
        for disc, track in entry.outcome.motion.tracks.items() if entry.ruling else ():
            rest = entry.outcome.motion.rest[disc]
            assert track[-1][1:3] == pytest.approx((rest.x, rest.y), abs=0.006)
