"""No step is lost or played twice, whatever is killed and whatever becomes of the messages."""

from collections import Counter

import pytest

from crokinole.distance.saved_meeting import MeetingFile
from distance.agreement import assert_saved_once
from distance.chaos import FAULTS, TABLES, play_through_chaos
from distance.homes import estimate_at_once, short_game

SHORT = {"classic": ("target=5", "discs_per_side=2"), "cutthroat": ("target=5", "discs_per_side=6")}
SHORT |= {"tournament": ("rounds=2", "discs_per_side=2"), "zombies": ("nights=1", "waves=2")}


def short_chaos(folder, seed, rate=0.1):
    tables = [table for table in TABLES if table[0] in SHORT]
    table = tables[seed % len(tables)]
    return play_through_chaos(folder, seed, table, SHORT[table[0]], rate, start_simulation=estimate_at_once)


def faults_in(counts):
    return {fault: counts[fault] for fault in FAULTS if counts[fault]}


def test_a_game_comes_through_kills_outages_and_a_storm(tmp_path):
    counts = short_chaos(tmp_path, seed=1)
    assert (counts["games"], faults_in(counts)) == (1, {})


@pytest.mark.slow
def test_every_kind_of_table_comes_through_them(tmp_path):
    counts = sum((short_chaos(tmp_path / str(seed), seed) for seed in range(8)), Counter())
    assert (counts["games"], faults_in(counts)) == (8, {})
    mishaps = ("homes killed", "relays killed", "relays wiped", "messages dropped", "messages repeated")
    assert all(counts[mishap] > 8 for mishap in mishaps), counts


@pytest.mark.slow
def test_the_count_notices_a_home_that_does_not_save_every_step(tmp_path, monkeypatch):
    write = MeetingFile.write
    monkeypatch.setattr(
        MeetingFile, "write", lambda file, saved: len(saved.log) % 8 > 2 or write(file, saved)
    )
    assert short_chaos(tmp_path, seed=1, rate=0.3)["lost"]


@pytest.mark.slow
@pytest.mark.parametrize("is_the_mover", [True, False])
@pytest.mark.parametrize("point", range(6))
def test_a_kill_at_each_save_and_send_of_the_last_shot_leaves_one_record(town, is_the_mover, point):
    homes = town.start_game(short_game(discs=1))
    town.play(1)
    mover = town.mover()
    victim = mover if is_the_mover else next(home for home in homes if home is not mover)
    victim.dies_in = point
    mover.move()
    town.settle()
    if victim.meeting:
        victim.kill()
    assert victim.saved_games or victim.under_way, "the game is neither saved nor listed"
    victim.reopen()
    town.finish()
    assert_saved_once(*homes)
