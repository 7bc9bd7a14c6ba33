import json
import subprocess
import sys

import pytest

from catalogue.kit import code, files, folder, module, run
from crokinole import BadInput, Proceed, Shot
from crokinole.install import check_process
from crokinole.testing import Bench, Refused, check_plugin, checked_games


@pytest.mark.slow
def test_a_new_plugin_passes_its_tests_and_the_check_and_installs_and_plays(tmp_path):
    project = tmp_path / "Bull’s Café"
    assert run("plugins", "new", project).status == 0
    own = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=project, capture_output=True, check=False
    )
    assert b"4 passed" in own.stdout
    assert run("plugins", "install", project).status == 0
    checked = run("plugins", "check", project, "--games", 1)
    assert checked.status == 0
    assert "ok  bulls-cafe for 4, seed 0\nok  bulls-cafe with one-cheek, seed 0" in checked.out
    report = json.loads(run("simulate", "bulls-cafe", "--seed", 1, "--json").out)
    assert report["score"][report["winner"]] == 2


@pytest.mark.parametrize(
    ("name", "said"), [("Classic", "is taken"), ("???", "use letters"), ("full", "not empty")]
)
def test_a_new_plugin_takes_no_name_or_folder_that_is_in_use(name, said, tmp_path):
    kept = folder(tmp_path / "full", {"README.md": "mine"}) / "README.md"
    ran = run("plugins", "new", tmp_path / name)
    assert ran.status == 2
    assert said in ran.err
    assert [(path, path.read_text()) for path in tmp_path.rglob("*.*")] == [(kept, "mine")]


AFTER = """
import random
@hookimpl
def apply_outcome(self, state, outcome, referee):
    after = RoundPlay.apply_outcome(self, state, outcome, referee)
    {}
"""
FLAWS = [
    (AFTER.format("return after.with_notes(luck=self.random.random())"), "roll no dice"),
    (AFTER.format("state.notes['seen'] = outcome.label; return after"), "changed the state it was given"),
    (AFTER.format("return msgspec.structs.replace(after, discs=after.discs[:1])"), "made 2 discs into 1"),
    ("def is_over(self, state): return False", "its steps never end"),
    ("@hookimpl\ndef mark_board(self): return [(0, 0)]", "failed in mark_board"),
    ("@hookimpl\ndef limit_shot(self): return Limit(allowed=(170, 180))", "with one-cheek, seed 0"),
]


@pytest.mark.parametrize(("body", "said"), FLAWS, ids=[said for _, said in FLAWS])
def test_the_check_finds_a_flaw(body, said, monkeypatch):
    monkeypatch.setattr(checked_games, "MAX_STEPS", 30)
    with pytest.raises(AssertionError, match="'mine'") as failure:
        check_plugin(module(code(body)))
    assert said in str(failure.value)


def test_the_command_exits_2_on_a_flaw_and_installs_nothing(tmp_path, home):
    ran = run("plugins", "check", folder(tmp_path / "mine", files(code("def points(self, tally): 1 / 0"))))
    assert ran.status == 2
    assert "mine for 2, seed 0: The plugin 'mine' failed in apply_outcome: ZeroDivisionError" in ran.err
    assert not home.exists()


def test_the_command_stops_a_game_that_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr(check_process, "GAME_SECONDS", 0.5)
    ran = run(
        "plugins", "check", folder(tmp_path / "mine", files(code("def points(self, _): time.sleep(60)")))
    )
    assert ran.status == 2
    assert "the plugin 'mine' did not answer" in ran.err


def test_a_rule_card_that_is_not_true_fails_the_check():
    card = 'title = "Two"\nsummary = "Sink two."\ngame = "mine"\ngoal.twenties = 2\nshots = [{speed = 0.91}]'
    with pytest.raises(AssertionError, match="You sank 1 of 2 20s"):
        check_plugin(module(code().replace("options=Rules", f"options=Rules, rule_cards={ {'two': card}!r}")))


def test_the_command_names_a_wrong_file_once(tmp_path):
    source = code().replace("options=Rules", "options=Rules, lessons={'one': 'title ='}")
    ran = run("plugins", "check", folder(tmp_path / "mine", files(source)), "--games", 1)
    assert (ran.status, ran.err.count("'mine/one'")) == (2, 1)


def test_a_modifier_may_decline_a_game():
    plugin = module(
        code("@hookimpl\ndef new_game(self): raise BadInput('not for this game')", kind="modifier")
    )
    check_plugin(plugin)
    with pytest.raises(BadInput, match="not for this game"):
        Bench(plugin, "classic", modifiers={"mine": {}})


def test_a_bench_plays_by_hand_under_the_rules():
    bench = Bench(module(code()), "mine", modifiers={"one-cheek": {}})
    with pytest.raises(Refused, match="Out of reach"):
        bench.shoot(Shot(along=45, aim=-10, speed=1))
    assert [bench.shoot(Shot(speed=0.1)).valid for _ in range(2)] == [False, False]
    assert bench.step == Proceed("count")
    bench.proceed()
    assert bench.step.winner is None
