"""The schedule of the puzzles from a person's own games, and the file that keeps it."""

import shutil
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crokinole.errors import BadInput
from crokinole.storage.puzzle_schedule import Progress, after_help, after_making, after_try, open_go
from crokinole.storage.puzzles import (
    Findings,
    KindTally,
    change_progress,
    keep_findings,
    pass_on_puzzles,
    puzzle_file,
    read_puzzles,
)

FIXTURE = Path(__file__).parents[1] / "fixtures" / "puzzles-1"
DAY = date(2026, 3, 1)


def test_a_puzzle_that_is_never_made_comes_back_after_ever_longer_waits():
    progress, due_on = None, []
    for day in range(120):
        today = DAY + timedelta(day)
        if open_go(progress, today):
            due_on.append(day)
            progress = after_help(progress, today)
    assert [later - earlier for earlier, later in pairwise(due_on)] == [1, 2, 4, 7, 14, 30, 30, 30]


def test_the_schedule_agrees_with_a_model_that_counts_days_down(home):
    class Schedule(RuleBasedStateMachine):
        """The model has no dates: only the days left to wait, and the tries left in an open go."""

        def __init__(self):
            super().__init__()
            (home / "puzzles.json").unlink(missing_ok=True)
            self.today, self.made, self.goes, self.tries, self.waited = DAY, False, 0, 0, 0

        @property
        def wait(self):
            return [0, 1, 2, 4, 7, 14, 30][min(self.goes, 6)]

        def take_part_in_a_go(self):
            if not self.made and self.waited >= self.wait:
                self.goes, self.tries, self.waited = self.goes + 1, 3, 0
            return not self.made and self.tries > 0

        @rule(comes_off=st.sampled_from([False, False, False, False, True]))
        def shoot(self, comes_off):
            before, _ = change_progress("puzzle", after_try, self.today)
            counts = self.take_part_in_a_go()
            assert bool(open_go(before, self.today)) == counts
            if counts:
                self.tries, self.made = self.tries - 1, comes_off
                if comes_off:
                    change_progress("puzzle", after_making, self.today)

        @rule()
        def see_the_answer(self):
            change_progress("puzzle", after_help, self.today)
            self.take_part_in_a_go()
            self.tries = self.waited = 0

        @rule(days=st.sampled_from([1, 1, 2, 3, 7, 40]))
        def let_days_pass(self, days):
            self.today, self.waited, self.tries = self.today + timedelta(days), self.waited + days, 0

        @rule(days=st.sampled_from([1, 2, 4000]))
        def set_the_clock_back(self, days):
            # A go that was left open yesterday is open again if it is that day again.
            self.today, self.waited = self.today - timedelta(days), max(self.waited - days, 0)
            if not self.waited and self.goes:
                self.tries = self.tries_when_left

        @invariant()
        def it_is_due_when_the_model_says(self):
            if not self.waited:
                self.tries_when_left = self.tries
            progress = read_puzzles(self.today).progress.get("puzzle")
            days = 0 if self.tries else max(self.wait - self.waited, 0)
            assert bool(progress and progress.made) == self.made
            assert bool(open_go(progress, self.today)) == (not self.made and not days)
            if progress and not self.made:
                assert progress.days_until_due(self.today) == days

    quick = settings(max_examples=10, stateful_step_count=16, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Schedule, settings=quick)


def test_a_go_under_a_clock_that_was_years_ahead_waits_only_its_day_once_the_clock_is_mended():
    change_progress("puzzle", after_help, date(2036, 1, 1))
    assert read_puzzles(DAY).progress["puzzle"].days_until_due(DAY) == 1
    tomorrow = DAY + timedelta(1)
    assert open_go(read_puzzles(tomorrow).progress["puzzle"], tomorrow) == Progress(tomorrow, goes=2)


@pytest.mark.parametrize("change", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_the_first_format_opens_whole(home, change):
    home.mkdir()
    (home / "puzzles.json").write_bytes(change((FIXTURE / "puzzles.json").read_bytes()))
    stored = read_puzzles(date(2026, 3, 5))
    south = stored.findings["00112233aabbccdd"].seats["south"]
    assert [(shot.step, shot.cost) for shot in south.costly] == [(16, 24.6), (12, 17.1)]
    assert south.kinds == {"take-outs": KindTally(17, 13, (16.84, 15.16, 12.67, 6.15))}
    waiting, made = stored.progress.values()
    assert (waiting.days_until_due(date(2026, 3, 5)), made.made) == (3, True)
    assert stored.named_guests[0].person == "8899aabbccddeeff"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":2', "newer release"),
        ('"goes":3', '"goes":0', "damaged"),
        ("[17,13,", "[17,18,", "more shots were made than were tried"),
        ("}]}", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(home, old, new, cause):
    (home / "games").mkdir(parents=True)
    text = (FIXTURE / "puzzles.json").read_text().replace(old, new)
    (home / "puzzles.json").write_text(text)
    for use in (
        lambda: read_puzzles(DAY),
        lambda: change_progress("puzzle", after_try, DAY),
        lambda: keep_findings("game", Findings("file", 1, 1, "")),
    ):
        with pytest.raises(BadInput, match=f"puzzles.json.*{cause}"):
            use()
    assert cause in pass_on_puzzles("south", "somebody")
    assert (home / "puzzles.json").read_text() == text


def test_a_deleted_games_findings_are_forgotten_and_its_progress_is_kept(home):
    shutil.copytree(FIXTURE, home)
    keep_findings("other", Findings("other.json.gz", 1, 1, ""))
    stored = puzzle_file().read()
    assert (list(stored.findings), len(stored.progress)) == (["other"], 2)
