"""Thinking in worker processes."""

import os
import select
import signal
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import PluginError
from crokinole.play.shooting import Flick
from crokinole.players import series
from crokinole.players.computer import computer_move
from crokinole.players.thinker import Thinker
from crokinole.shots import Shot
from players.tables import THEIRS, ZOMBIE, OneRound, registry_of, table
from rules.builders import registry

PATIENCE = 120  # only so that a fault fails and does not hang
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture(scope="module")
def thinker():
    made = Thinker()
    yield made
    made.close()


def open_disc(seats="club,club"):
    return table("classic", seats, {THEIRS: (150, -60)}, modifiers=["one-cheek"], seed=5)


def test_a_move_is_the_one_made_in_this_process_from_the_match_as_it_was(thinker):
    game = open_disc()
    future, expected = thinker.move(game, "south"), computer_move(game, "south")
    game.play(expected)
    assert future.result(PATIENCE) == expected


@pytest.mark.slow
def test_a_hint_keeps_to_the_disc_that_was_picked(thinker):
    game = table("zombies", "human", {0: "bowl", ZOMBIE: (150, -100)}, phase="defend")
    pick = next(it for it in game.step.picks if it.disc == 0)
    hint = thinker.hint(game, "south", pick).result(PATIENCE)
    assert hint.flick.pick == pick
    assert hint.valid > 0.9


@pytest.mark.slow
def test_a_review_gives_the_three_costliest_shots_of_those_seats(thinker):
    targets = {THEIRS: (150, -60), THEIRS + 1: (-150, -60)}
    game = table("classic", "human,human", targets)
    for _ in range(8):
        game.play(Flick(game.step.picks[0], Shot(aim=170, speed=1)))
    mistakes = thinker.review(game.record, registry(), ["south"]).result(PATIENCE)
    assert len({mistake.step for mistake in mistakes} & {0, 2, 4, 6}) == len(mistakes) == 3
    assert mistakes[0].cost >= mistakes[1].cost >= mistakes[2].cost > 10


def test_a_review_of_no_shots_is_empty(thinker):
    assert thinker.review(open_disc().record, registry(), ["south"]).result(PATIENCE) == []


def test_rules_that_no_worker_has_are_played_here(thinker):
    game = table("mine", "club,club", {THEIRS: (150, -60)}, on=registry_of(OneRound))
    assert thinker.move(game, "south").result(PATIENCE) == computer_move(game, "south")


BROKEN = """
import os
from crokinole import Options, Variant, hookimpl

class Scales(Options, frozen=True):
    @hookimpl
    def weigh_position(self):
        raise ValueError(f"no scales in process {os.getpid()}.")

@hookimpl
def crokinole_variants():
    return [Variant(api=1, name="scales", title="Scales", kind="modifier", options=Scales)]
"""


def test_a_plugins_failure_in_a_worker_comes_through_the_future(tmp_path, monkeypatch):
    (tmp_path / "broken_scales.py").write_text(BROKEN)
    (about := tmp_path / "scales-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: scales\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[crokinole]\nscales = broken_scales\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    game = table("classic", "club,club", modifiers=["scales"], on=PluginRegistry())
    with closing(Thinker()) as thinker, pytest.raises(PluginError, match=r"'scales'.*no scales") as raised:
        thinker.move(game, "south").result(PATIENCE)
    assert f"process {os.getpid()}." not in str(raised.value)


def test_a_dead_worker_changes_nothing_abandoned_work_is_cancelled_and_closing_leaves_no_process(monkeypatch):
    started, start = SimpleQueue(), subprocess.Popen

    def watched(*command, **how):
        started.put(process := start(*command, **how))
        return process

    monkeypatch.setattr(subprocess, "Popen", watched)
    thinker, game = Thinker(1), open_disc()
    assert started.empty()
    future = thinker.move(game, "south")
    started.get(timeout=PATIENCE).kill()
    assert future.result(PATIENCE) == computer_move(game, "south")

    stale = [thinker.hint(game, "south") for _ in range(5)]
    thinker.abandon()
    assert all(it.cancelled() for it in stale)

    future = thinker.hint(game, "south")
    thinker.close()
    assert future.cancelled()
    assert not started.empty()
    while not started.empty():
        assert started.get().wait(PATIENCE) is not None


PARENT = """
import signal, sys
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.players.thinker import Thinker
from crokinole.play.record import Player

signal.signal(signal.SIGINT, lambda *_: None)
game = Game.start(find_preset("classic", PluginRegistry()), PluginRegistry(), [Player("novice")] * 2, 0)
thinker = Thinker(1)
for _ in sys.stdin:
    thinker.move(game, game.state.turn).result()
    print(thinker._workers._processes[0].pid, flush=True)
"""


@posix
def test_a_worker_ignores_ctrl_c_and_goes_when_its_parent_is_killed():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], start_new_session=True, bufsize=0, **pipes
    ) as parent:
        try:
            parent.stdin.write(b"\n")
            worker = int(parent.stdout.readline())
            os.killpg(parent.pid, signal.SIGINT)
            parent.stdin.write(b"\n")
            assert int(parent.stdout.readline()) == worker
        finally:
            parent.kill()
        # The pipe ends only when the last process that inherited it has gone.
        assert select.select([parent.stderr], [], [], PATIENCE)[0]
        assert parent.stderr.read() == b""


@pytest.mark.slow
def test_games_on_many_cores_are_those_of_one_in_the_same_order(monkeypatch):
    record = table("tournament", "club,novice", None, "rounds=1", "discs_per_side=1").record

    def played(cores):
        monkeypatch.setattr(series, "cores", lambda: cores)
        return list(
            series.play_games(record.preset, registry(), list(record.players.values()), range(3), trace=True)
        )

    alone, together = played(1), played(2)
    assert [game.seed for game in together] == [0, 1, 2]
    assert [replace(it, id="", started=None) for it in together] == [
        replace(it, id="", started=None) for it in alone
    ]
