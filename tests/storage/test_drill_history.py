"""The history of drill runs, against a list."""

from tempfile import mkdtemp

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crokinole.play.record import Player, now
from crokinole.storage.drill_history import Run, best_run, keep_rates, keep_run, runs_of
from crokinole.storage.people import People

DRILLS, HANDS = ("twenties", "doubles"), ("easy", "real")


def test_a_helped_run_is_kept_as_helped_and_is_never_a_best(tmp_path, monkeypatch):
    class History(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            monkeypatch.setenv("CROKINOLE_HOME", mkdtemp(dir=tmp_path))
            self.played = {hand: [] for hand in HANDS}
            self.bests = {}

        @rule(
            drill=st.sampled_from(DRILLS),
            hand=st.sampled_from(HANDS),
            made=st.tuples(*[st.booleans()] * 3),
            helped=st.booleans(),
        )
        def finish_a_run(self, drill, hand, made, helped):
            assert keep_run(Run(drill, "", now(), hand, "line", made, helped=helped)) == ""
            self.played[hand].append((drill, made, helped))
            if not helped:
                self.bests[drill, hand] = max(self.bests.get((drill, hand), 0), sum(made))

        @rule()
        def measure_the_computer(self):
            keep_rates("a digest", {"club": 0.5})

        @invariant()
        def the_file_agrees(self):
            for hand in HANDS:
                runs = runs_of(Player(hand=hand), People())
                assert [(run.drill, run.made, run.helped) for run in runs] == self.played[hand]
                for drill in DRILLS:
                    best = best_run(runs, drill)
                    assert (best and sum(best.made)) == self.bests.get((drill, hand))

    quick = settings(
        max_examples=8,
        stateful_step_count=8,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(History, settings=quick)
