"""Every count and every sentence follows `ring_values`."""

import re

import pytest
from msgspec.structs import replace

from catalogue.kit import code, registry_with
from crokinole import Challenge, Disc, Proceeded, disc_value
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset, listings
from crokinole.catalogue.preset import result_to_beat, same_rules
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.catalogue.rulebook import opening_states
from crokinole.catalogue.tickets import from_shared, shared_text
from crokinole.errors import BadInput
from crokinole.exercises.rule_cards import Deck
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.rules_text import rules_text
from crokinole.play.scorecard import twenties_of
from rules.builders import THEIRS, ZOMBIE, defending, singles, start

ODD = "ring_values=47,31,23,11"
INVERTED = "ring_values=0,1,2,3"


def chosen(registry, name, *settings, modifiers=()):
    return with_flags(find_preset(name, registry), modifiers, settings, registry)


def test_every_shipped_game_has_the_standard_values_and_takes_others(registry):
    names = [listing.name for listing in listings(registry) if listing.kind in ("game", "preset")]
    assert {"classic", "tournament", "zombies", "nca", "cutthroat", "zombies-horde"} <= set(names)
    for name in names:
        assert chosen(registry, name).options["ring_values"] == [20, 15, 10, 5]
        for state in opening_states(chosen(registry, name, ODD), registry).values():
            assert state.rules.ring_values == (47, 31, 23, 11)


@pytest.mark.parametrize("given", ["20,15,10", "20,15,10,5,0", "20,15,10,-5", "101,1,1,1", "2.5,1,1,1"])
def test_wrong_values_are_refused(given):
    with pytest.raises(BadInput, match="ring_values must be a list of 4, each a whole number from 0 to 100"):
        start("classic", f"ring_values={given}")


@pytest.mark.parametrize("game", ["classic", "tournament"])
def test_a_game_that_nobody_could_win_is_refused(game):
    with pytest.raises(BadInput, match="ring_values needs a number above 0"):
        start(game, "ring_values=0,0,0,0")


def test_the_tally_follows_them():
    discs = {1: "bowl", 2: 60, 3: 150, THEIRS: 250, THEIRS + 1: 250}
    assert singles(discs, ODD).tally() == (47 + 31 + 23, 22)


def test_a_disc_that_counts_0_is_still_in_play_and_a_20_is_still_a_20():
    game = singles({THEIRS: 150}, "ring_values=0,15,10,0")
    assert game.shoot("hole", {THEIRS: 250}, hits=[(0, THEIRS)]).valid
    assert (game.places(0, THEIRS), game.tally()) == (["bowl", "board"], (0, 0))
    assert twenties_of(game.game.record) == (1, 0)
    assert player_stats_by_seat(game.game.record)["south"].take_outs == 0


@pytest.mark.parametrize(
    ("values", "line"), [("50,15,10,5", "15"), ("20,5,10,15", "inner"), ("20,15,15,15", "inner")]
)
def test_the_15_line_is_so_called_only_while_that_is_its_rings_own_number(values, line):
    game = singles(None, f"ring_values={values}")
    assert game.game.referee.prompt(game.state, game.step) == f"Reach the {line} line and stay there."
    assert game.shoot(250).reason == f"The shot did not finish on or inside the {line} line."


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "tournament", "zombies"])
@pytest.mark.parametrize("setting", [ODD, INVERTED])
def test_the_rules_page_keeps_every_card_and_claims_no_usual_number(name, setting, registry):
    preset = chosen(registry, name, setting)
    cards, usual = Deck(preset, registry).cards(), Deck(chosen(registry, name), registry).cards()
    renamed = {"Nearer counts more": "What the rings count"} if setting == INVERTED else {}
    assert [card.title for card in cards] == [renamed.get(card.title, card.title) for card in usual]
    *sections, changed = rules_text(preset, registry)
    words = " ".join(part.text for part in (*cards, *sections))
    assert not re.findall(r"\b(?:15|10|5)\b|(?<![Aa] )\b20\b", words)
    hole, inner, middle, outer = preset.options["ring_values"]
    assert (f"their bowl, for {hole}." if name == "zombies" else f"In the hole, it counts {hole}.") in words
    assert f"counts {inner} in the inner ring, {middle} in the middle ring and {outer} in the outer" in words
    assert ("the lower ring" in words) == (setting == ODD)
    assert f"{hole}, {inner}, {middle}, {outer} (usually 20, 15, 10, 5)" in changed.text


def test_the_card_on_winning_counts_by_them(registry):
    card = Deck(chosen(registry, "classic", ODD), registry).cards()[-1]
    assert card.entries[-1].state.rounds[0].tally == (47 + 23 + 11 + 23, 23 + 11)


@pytest.mark.slow
def test_a_plugins_card_that_was_written_for_the_standard_values_is_left_out_under_others():
    card = 'title = "Twenty"\nsummary = "It counts 20."\ngame = "mine"\ncard = {needs = ["ring_values"]}'
    registry = registry_with(code().replace("options=Rules", f"options=Rules, rule_cards={ {'9-a': card}!r}"))
    for settings, shown in (((), True), ((ODD,), False)):
        cards = Deck(chosen(registry, "mine", *settings), registry).cards()
        assert ("Twenty" in [card.title for card in cards]) == shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "holds"),
    [
        ("50 if disc.mass > 1 else None", True),
        ("50 if disc.id == 0 else None", True),
        ("50 if abs(complex(disc.x - 150, disc.y - 150)) < 30 else None", True),
        ("40 if disc.place == 'bowl' else None", False),
        ("2 * disc_value(disc, state.rules) if disc.side else None", False),
        ("None if disc.r <= min(it.r for it in state.discs_at('board') or [disc]) else 0", False),
    ],
)
def test_the_standard_cards_stay_where_value_disc_makes_only_exceptions(answer, holds):
    registry = registry_with(
        code(f"@hookimpl\ndef value_disc(self, state, disc): return {answer}", kind="modifier")
    )
    preset = chosen(registry, "classic", modifiers=["mine"])
    cards = {card.title: card.text for card in Deck(preset, registry).cards()}
    sections = dict(rules_text(preset, registry))
    shown = {"Flick for the hole", "Nearer counts more", "How to win"} & cards.keys()
    assert (len(shown), "Scoring" in sections) == (3 * holds, holds)
    if holds:
        assert cards["Nearer counts more"].endswith("This game's own rules may change that.")
        assert sections["Scoring"].startswith("These rules hold unless")


def test_zombies_says_what_the_bowl_counts():
    game = defending({ZOMBIE: 60, 0: "bowl"}, ODD)
    assert game.step.must.endswith("is about to score 47")
    assert game.step.picks[-1].cost == "gives up its 47"
    before, referee = game.state.with_notes(phase="advance"), game.game.referee
    after = referee.apply(before, Proceeded("advance"))
    assert referee.narrate(before, Proceeded("advance"), after)[0].detail == "47 for the zombies."
    assert referee.count(after) == (47, 47)


def test_zombies_weighs_a_position_in_proportion_to_them():
    games = [defending({ZOMBIE: 150, 0: 60}, f"ring_values={it}") for it in ("20,15,10,5", "4,3,2,1")]
    usual, fifth = (game.game.referee.weigh(game.state, 0) for game in games)
    assert fifth == pytest.approx(usual / 5)


def test_a_challenge_carries_them_and_its_result_does_not_hold_under_others(registry):
    rolls = " ".join(["1N"] * 16)
    preset = chosen(registry, "zombies", ODD, f"challenge={rolls}")
    text = shared_text(preset, Challenge(rolls, {"challenge": rolls}, (8, 0), "8 points"), registry)
    pasted = from_shared("zombies", "challenge", text, registry)
    assert (pasted.options, result_to_beat(pasted)) == (preset.options, "8 points")
    assert result_to_beat(with_flags(pasted, [], [ODD], registry)) == "8 points"
    assert result_to_beat(with_flags(pasted, [], ["ring_values=20,15,10,5"], registry)) == ""


def test_a_preset_that_was_stored_without_them_is_the_standard_game(registry):
    usual, odd = chosen(registry, "zombies"), chosen(registry, "zombies", ODD)
    old = replace(usual, options={key: it for key, it in usual.options.items() if key != "ring_values"})
    assert old == usual != odd
    assert [same_rules(old, usual), same_rules(old, odd), same_rules(odd, usual)] == [True, False, False]
    assert preset_text(old, registry) == preset_text(usual, registry)


@pytest.mark.parametrize(
    "declared",
    [
        "ring_values: tuple[int, int, int, int] = (1, 2, 3, 4)",
        "ring_values: tuple[int, ...] = (500, 200, 100)",
        "ring_values: str = 'steep'",
        "def ring_values(self): return {20: 4}",
    ],
)
def test_a_plugins_own_ring_values_keeps_its_own_meaning(declared):
    registry = registry_with(code(declared))
    (state,) = opening_states(preset_from({"game": "mine"}, registry), registry).values()
    assert disc_value(Disc(0, 0, "bowl"), state.rules) == 20
