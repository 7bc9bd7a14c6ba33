"""`crokinole rules` prints the Rules page, with only the rules that hold in that game."""

import pytest

from catalogue.kit import ROOT, code, files, folder, run

MUST_HIT, OPEN_SHOT, FOUL, RINGS = (
    "you must hit one",
    "touching the 15 line",
    "is a foul: the disc",
    "15 in the inner",
)
STANDARD = (MUST_HIT, OPEN_SHOT, FOUL, RINGS)
COMBINATION = "with another disc of yours"


def page(*words):
    ran = run("rules", *words)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def standard_rules_on(text):
    return tuple(rule for rule in STANDARD if rule in text)


@pytest.mark.parametrize(
    "name", ["classic", "tournament", "cutthroat", "nca", "zombies", "zombies-horde", "one-cheek"]
)
def test_every_standard_rule_holds_in_the_shipped_games(name):
    assert standard_rules_on(page(name)) == STANDARD
    assert COMBINATION in page(name)


@pytest.mark.parametrize(
    ("example", "holding"),
    [
        ("pinball", ()),
        ("shoot-out", ()),
        ("spot-on", ()),
        ("shepherd", (MUST_HIT, FOUL)),
        ("no-combinations", STANDARD),
    ],
)
def test_an_example_shows_its_own_rules_and_only_the_standard_ones_that_hold(example, holding):
    assert standard_rules_on(page(ROOT / "plugins" / "examples" / example)) == holding


def test_a_modifier_that_forbids_combinations_takes_them_off_the_page():
    assert COMBINATION not in page(ROOT / "plugins" / "examples" / "no-combinations")


def test_a_game_that_judges_as_usual_and_counts_hit_points_has_no_ring_values():
    text = page(ROOT / "tests" / "plugins" / "dragon")
    assert standard_rules_on(text) == (MUST_HIT, OPEN_SHOT, FOUL)
    assert text.index("Each hit costs the dragon") < text.index(MUST_HIT)


@pytest.mark.parametrize(
    ("hook", "kind", "holding"),
    [
        ("def judge_shot(self): return Ruling(True, 'Fine.')", "game", (RINGS,)),
        ("def judge_shot(self): return Ruling(True, 'Fine.')", "modifier", (RINGS,)),
        ("def judge_shot(self, state, outcome): return foul(state, outcome, 'No post.')", "game", ()),
        ("def value_disc(self, disc): return 50 if disc.place == 'bowl' else None", "modifier", STANDARD[:3]),
        ("def count_board(self): return [1, 2]", "game", STANDARD[:3]),
    ],
)
def test_a_hook_takes_off_the_rules_that_it_changes(tmp_path, hook, kind, holding):
    assert (
        standard_rules_on(page(folder(tmp_path / "mine", files(code(f"@hookimpl\n{hook}", kind=kind)))))
        == holding
    )


@pytest.mark.parametrize(
    ("words", "true", "false"),
    [
        ("classic", "scores the difference", "whole count"),
        ("classic --set scoring=total --set target=50", "The first to 50 wins", "scores the difference"),
        ("cutthroat", "whole count", "scores the difference"),
        ("classic --set centre_rule=off", "any shot stands", OPEN_SHOT),
        ("classic --set board=no-posts", MUST_HIT, "off a post"),
        ("classic --set centre_rule=off", "A miss is a foul", "Anything else"),
        (
            "tournament --set tie_break=shoot-out --with shot-clock --set shot-clock.game_minutes=5",
            "If a game clock stops it",
            "If it ends level",
        ),
        ("tournament", "The first to 8 wins", "shoot-out"),
        ("nca", "A game is 4 rounds", "The first to"),
        ("nca --set tie_break=shoot-out", "a shoot-out of 12", "it is a draw"),
        ("nca-final", "level at 8 or more", "it is a draw"),
        ("zombies-horde", "A night is 6 waves", "four waves"),
        (
            "classic --with shot-clock --set shot-clock.shot_seconds=9",
            "9 seconds for each shot",
            "game clock",
        ),
    ],
)
def test_a_games_own_rules_follow_its_options(words, true, false):
    text = page(*words.split())
    assert true in text
    assert false not in text


def test_bad_input_is_named():
    assert [run("rules", *words).status for words in (["clasic"], ["classic", "--set", "target=0"])] == [2, 2]
