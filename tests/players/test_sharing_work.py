"""One search on several workers, and searches that are stopped or make way."""

import os
import pickle
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from crokinole.players.coach import assess_shot, find_hint, position_for_coaching
from crokinole.players.crew import Crew
from crokinole.players.search import Search
from crokinole.players.thinker import Thinker
from crokinole.players.workers import WorkerPool
from players.searches import PATIENCE, process_id, shared, until_helped, until_released
from players.tables import THEIRS, ZOMBIE, due, table

CROWDED = {THEIRS: (40, 30), THEIRS + 1: (-150, 60), 1: (60, -120)}


class Elsewhere(Crew):
    """Does each item backwards, on copies, as another process would."""

    def map(self, referee, work, items):
        work = pickle.loads(pickle.dumps(work))
        return [work(referee, pickle.loads(pickle.dumps([it])))[0] for it in items[::-1]][::-1]


@pytest.mark.parametrize(
    "game",
    [
        partial(table, "classic", "champion,club", CROWDED, modifiers=["one-cheek"]),
        pytest.param(
            partial(table, "zombies", "club", {ZOMBIE: (150, -100)}, phase="defend"), marks=pytest.mark.slow
        ),
    ],
)
def test_a_search_whose_samples_are_all_taken_elsewhere_finds_the_same(game):
    game, found = game(), []
    for crew in (None, Elsewhere()):
        search = Search(game.referee, due(game), crew=crew)
        found.append((search.best(150), search.ranked_flicks(), search.simulated))
    assert found[0] == found[1]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2, 3, 5])
def test_a_hint_is_the_same_on_any_number_of_workers(workers, hinted):
    game, hint, assessed = hinted
    with closing(Thinker(workers)) as thinker:
        assert thinker.hint(game, "south").result(PATIENCE) == hint
        assert thinker.assess(game, "south", hint.flick).result(PATIENCE) == assessed
        assert len(thinker._workers._processes) == workers


@pytest.fixture(scope="module")
def hinted():
    game = table("classic", "human,club", CROWDED)
    position = position_for_coaching(game.record, game.state, game.step, "south")
    hint = find_hint(game.referee, position)
    return game, hint, assess_shot(game.referee, position, hint.flick)


@pytest.fixture
def submit(monkeypatch):
    """Submits searches to a pool of two, whose workers can import this module."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    game = table("classic", "club,club")
    with closing(WorkerPool(2)) as pool:

        def submit_search(search, *arguments, urgent=True, **how):
            job = partial(search, *arguments)
            return pool.submit_search(game.record.preset, game.referee, job, urgent, **how)

        submit_search.pool, submit_search.state = pool, game.state
        yield submit_search


def occupy_both_workers(submit, folder, urgent):
    futures = [submit(until_released, submit.state, folder, urgent=urgent) for _ in range(2)]
    while len(workers := {int(it.name) for it in folder.iterdir()}) < 2:
        assert os.getpid() not in workers
        assert not any(it.done() for it in futures)
        time.sleep(0.01)
    return futures, workers


@pytest.mark.slow
@pytest.mark.parametrize("how", ["cancel", "abandon"])
def test_a_search_that_is_not_wanted_stops_and_its_worker_lives(submit, tmp_path, how):
    futures, workers = occupy_both_workers(submit, tmp_path, urgent=True)
    submit.pool.abandon() if how == "abandon" else futures[0].cancel()
    assert submit(process_id).result(PATIENCE) in workers
    assert [it.cancelled() for it in futures] == [True, how == "abandon"]


@pytest.mark.slow
def test_searches_in_the_background_make_way_and_still_finish(submit, tmp_path):
    futures, workers = occupy_both_workers(submit, tmp_path, urgent=False)
    assert submit(process_id).result(PATIENCE) in workers
    assert submit(shared, "live", tmp_path, takes_all_workers=True).result(PATIENCE) == [*range(12)]
    (tmp_path / "released").touch()
    assert [it.result(PATIENCE) for it in futures] == ["finished", "finished"]


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["die", "hang", "fail"])
def test_a_helper_that_comes_to_grief_changes_nothing(submit, tmp_path, fate):
    assert submit(shared, fate, tmp_path, takes_all_workers=True).result(PATIENCE) == [*range(12)]


@pytest.mark.slow
def test_a_helpers_results_are_used_for_the_last_parts(submit):
    leader, ids = submit(until_helped, takes_all_workers=True).result(PATIENCE)
    assert ids[0] == leader != ids[-1]
