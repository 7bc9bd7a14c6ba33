"""A challenge as a line for a friend."""

import pytest

from cli.running import complaint, reports
from crokinole import Challenge
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.sharing import from_shared, is_shared, shared_text, verdict_against

ROLLS = " ".join(["5NS", "1E", "3W", "2N"] * 4)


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
