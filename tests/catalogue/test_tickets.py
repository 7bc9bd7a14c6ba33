"""A challenge as a message for a friend."""

import textwrap

import pytest

from cli.running import complaint, reports
from crokinole import BadInput, Challenge
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.catalogue.tickets import (
    Sender,
    from_shared,
    is_shared,
    shared_text,
    target_text,
    verdict_against,
)
from crokinole.files.toml import parse_toml

ROLLS = " ".join(["5NS", "1E", "3W", "2N"] * 4)
ANA = Sender("Ana", "easy hand, aim line, with help")


def result(points, twenties):
    return Challenge(ROLLS, {"challenge": ROLLS}, (points, twenties), f"{points} points, {twenties} twenties")


def test_a_line_carries_the_rules_and_the_result_through_a_chat_program(registry):
    settings = [f"challenge={ROLLS}", "line_call=base", "one-cheek.lean_mm=150", "physics.friction=0.1"]
    played = with_flags(find_preset("zombies-gentle", registry), ["one-cheek"], settings, registry)
    text = shared_text(played, result(6, 3), registry)
    mangled = text.replace('"', "“").replace(" | ", " |\r\n ").replace("5NS ", "5NS\u00a0") + ".\n"
    for line in (text, mangled):
        assert is_shared(line)
        pasted = from_shared("zombies", "challenge", line, registry)
        assert (pasted.options, pasted.modifiers, pasted.physics) == (
            played.options,
            played.modifiers,
            played.physics,
        )
        assert pasted.summary == "The result to beat: 6 points, 3 twenties."


@pytest.mark.parametrize(
    ("ours", "said"), [((6, 4), "You beat it!"), ((6, 3), "matched"), ((4, 12), "Not this time.")]
)
def test_a_gentle_games_line_is_a_gentle_game_and_the_result_is_compared(registry, ours, said):
    text = shared_text(find_preset("zombies-gentle", registry), result(6, 3), registry)
    pasted = from_shared("zombies", "challenge", text, registry)
    assert (pasted.title, pasted.options["max_incoming"]) == ("Zombies, gently", 1)
    assert said in verdict_against(pasted, result(*ours))


def test_the_command_line_takes_a_line_or_an_old_code():
    line = f"{ROLLS} | heroes=2 | to beat: 1 point, 0 twenties"
    (shared,), (old,) = (
        reports("simulate", "zombies-gentle", "--seed", 1, "--set", f"challenge={it}") for it in (line, ROLLS)
    )
    assert shared["challenge"] == old["challenge"] == ROLLS
    assert [len(it["steps"][0]["discs"]) for it in (shared, old)] == [2 + 8, 12 + 8]
    assert "Did you mean 'heroes'" in complaint(
        "simulate", "zombies", "--set", f"challenge={line.replace('heroes', 'heros')}"
    )


def sent(registry, sender=ANA):
    return shared_text(find_preset("zombies-gentle", registry), result(6, 3), registry, sender)


def test_the_message_says_what_it_is_who_sent_it_and_how_to_play_it(registry):
    words = sent(registry).partition("[")[0]
    for phrase in ("crokinole", "Zombies, gently", *ANA, "6 points, 3 twenties", "A friend's challenge"):
        assert phrase in words


@pytest.mark.parametrize("width", [20, 41, 72])
@pytest.mark.parametrize("line_end", ["\r\n", " "])
def test_a_message_survives_being_folded_quoted_and_greeted(registry, width, line_end):
    quoted = textwrap.wrap(
        sent(registry), width, initial_indent="> ", subsequent_indent=">> ", break_on_hyphens=False
    )
    text = line_end.join(["Hi Gran | look [at this]!", *quoted, "Love, Bo | sent from my phone"])
    assert is_shared(text)
    pasted = from_shared("zombies", "challenge", text, registry)
    assert (pasted.options["challenge"], pasted.options["heroes"]) == (ROLLS, 12)
    assert (
        pasted.summary == "The result to beat: 6 points, 3 twenties, by Ana (easy hand, aim line, with help)."
    )
    assert target_text(pasted) == "To beat: Ana's 6 points, 3 twenties"


@pytest.mark.parametrize(
    "name",
    [
        "A | heroes=1",
        'Jo "20" O\'Neil',
        "“Zoë”",
        "[Crokinole: zombies | 1N | to beat: 0]",
        ">_<",
        "5%7C",
        "{how} 99",
    ],
)
def test_any_name_arrives_whole_and_changes_no_rule_or_result(registry, name):
    pasted = from_shared("zombies", "challenge", sent(registry, Sender(name, "real hand")), registry)
    assert pasted.options == find_preset("zombies-gentle", registry).options | {"challenge": ROLLS}
    assert target_text(pasted) == f"To beat: {name}'s 6 points, 3 twenties"
    assert verdict_against(pasted, result(6, 4)).endswith("You beat it!")


def test_a_saved_challenge_keeps_its_sender_however_long_the_words(registry):
    pasted = from_shared("zombies", "challenge", sent(registry, Sender("Ana", "steady " * 200)), registry)
    saved = preset_from(parse_toml(preset_text(pasted, registry)), registry)
    assert (saved.summary, target_text(saved)) == (pasted.summary, "To beat: Ana's 6 points, 3 twenties")


def test_an_old_line_has_a_target_and_no_sender_and_a_plain_game_has_neither(registry):
    pasted = from_shared("zombies", "challenge", f"{ROLLS} | to beat: 1 point, 0 twenties", registry)
    assert target_text(pasted) == "To beat: 1 point, 0 twenties"
    assert target_text(find_preset("zombies", registry)) == ""
    assert not is_shared(ROLLS)


def test_a_message_that_is_cut_short_or_for_another_game_is_refused_in_plain_words(registry):
    text = sent(registry)
    for wrong, said in ((text[:-9], "is missing"), (text.replace(": zombies |", ": golf |"), "another game")):
        assert is_shared(wrong)
        with pytest.raises(BadInput, match=said):
            from_shared("zombies", "challenge", wrong, registry)
