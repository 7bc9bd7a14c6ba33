import subprocess
import sys

import pytest
from msgspec.structs import replace

from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.bests import all_bests, keep_result
from crokinole.storage.games import GameFile
from crokinole.storage.progress import mark_solved, solved
from crokinole.storage.records import read_record

SHORT = ("nights=1", "waves=2")
ROLLS = (*SHORT, "challenge=1N 2E")


@pytest.fixture
def night(played):
    return lambda settings=ROLLS, seats=1, **more: played("zombies", settings, seats=seats, **more)


def ranked(record, seed, *rank):
    challenge = replace(record.over.challenge, rank=rank, summary=f"game {seed}")
    return replace(record, seed=seed, over=replace(record.over, challenge=challenge))


def test_results_rank_by_points_then_twenties_then_who_was_first(night):
    record, ranks = night(), [(4, 1), (3, 9), (4, 2), (4, 1)]
    standings = [keep_result(ranked(record, seed, *rank)) for seed, rank in enumerate(ranks)]
    assert [standing.place for standing in standings] == [1, 2, 1, 3]
    assert [best.summary for best in standings[-1].bests] == ["game 2", "game 0", "game 3", "game 1"]


def test_the_same_rolls_under_other_ring_values_have_a_table_of_their_own(night):
    keep_result(night())
    assert len(keep_result(night((*ROLLS, "ring_values=4,3,2,1"))).bests) == 1
    assert [table.preset.options["ring_values"] for table in all_bests()[0]] == [
        [4, 3, 2, 1],
        [20, 15, 10, 5],
    ]


def test_a_result_notes_its_players_and_any_help(night):
    record = replace(
        night(seats=2), players={"south": Player(name="Ann"), "north": Player("club")}, helped=True
    )
    (best,) = keep_result(record).bests
    assert (best.players, best.helped) == ("Ann & Chip (computer)", True)


def test_the_same_game_is_kept_once_even_from_its_saved_file(night):
    record, file = night(), GameFile()
    file.save(record)
    assert keep_result(record) == keep_result(read_record(file.path))
    assert len(all_bests()[0][0].bests) == 1


def test_rolls_by_chance_and_the_same_rolls_typed_share_a_table_that_can_be_played_again(night, registry):
    by_chance = night(SHORT)
    code = by_chance.over.challenge.code
    typed = night((*SHORT, f"challenge={code.lower().replace(' ', ', ')}"), seed=8)
    keep_result(by_chance)
    assert len(keep_result(replace(typed, preset=replace(typed.preset, title="From Bob"))).bests) == 2
    (table,), _ = all_bests()
    again = Game.start(table.preset, registry, [Player()] * table.seats, seed=77)
    assert again.state.note("challenge", "") == table.code == code


def test_other_rolls_options_modifiers_physics_or_seats_are_other_tables(night):
    games = [
        night(),
        night((*SHORT, "challenge=1N 2W")),
        night((*ROLLS, "heroes=12")),
        night(modifiers=["one-cheek"]),
        night((*ROLLS, "physics.friction=0.1")),
        night(seats=2),
    ]
    assert [len(keep_result(game).bests) for game in games] == [1] * 6
    assert [table.seats for table in all_bests()[0]] == [2, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(("text", "said"), [('{"format": 1, "chall', "damaged"), ('{"format": 99}', "newer")])
def test_a_broken_file_is_reported_and_kept(night, home, text, said):
    home.mkdir()
    for name in ("bests.json", "progress.json"):
        (home / name).write_text(text)
    standing = keep_result(night())
    assert (standing.place, standing.bests, solved()) == (0, [], set())
    assert all(said in warning for warning in (standing.warning, all_bests()[1], mark_solved("double")))
    assert (home / "bests.json").read_text() == (home / "progress.json").read_text() == text


def test_on_a_full_disk_the_standing_is_still_told(night, full_disk):
    record = night()
    keep_result(ranked(record, 0, 8, 0))
    with full_disk():
        standing, progress = keep_result(ranked(record, 1, 2, 0)), mark_solved("double")
    assert (standing.place, len(all_bests()[0][0].bests)) == (2, 1)
    assert "not kept" in standing.warning
    assert "not saved" in progress


A_COPY = """
import sys
from pathlib import Path
from msgspec.structs import replace
from crokinole.storage.bests import keep_result
from crokinole.storage.games import GameFile
from crokinole.storage.progress import mark_solved
from crokinole.storage.records import read_record, read_records

(record,) = read_records(Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
for seed in range(int(sys.argv[2]), 20, 2):
    game = replace(record, seed=seed)
    print(keep_result(game).warning, mark_solved(str(seed)), GameFile().save(game))
"""


def test_two_copies_at_once_lose_nothing(first_format, home):
    command = [sys.executable, "-c", A_COPY, first_format / "zombies.jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([*command, "0"], **pipes) as one,
        subprocess.Popen([*command, "1"], **pipes) as other,
    ):
        for copy in (one, other):
            copy.stdout.readline()
        for copy in (one, other):
            copy.stdin.close()
        assert one.stdout.read().split() == other.stdout.read().split() == []
    assert len(all_bests()[0][0].bests) == len(solved()) == len(list(home.glob("games/*.gz"))) == 20
