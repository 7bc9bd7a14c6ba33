"""Text is wrapped where a reader expects."""

import pytest

from crokinole.app.ui.lettering import Lettering


@pytest.mark.parametrize(
    ("text", "room_for", "lines"),
    [
        ("a take-out and more", "a take-out a", ["a take-out", "and more"]),
        ("a good take-out", "a good take-o", ["a good", "take-out"]),
        ("ann-2026-12-31.game.json.gz", "ann-2026-12-31.game.jso", ["ann-2026-12-", "31.game.json.gz"]),
        ("games/club/friday", "games/club/fr", ["games/club/", "friday"]),
        ("games\\club\\friday", "games\\club\\fr", ["games\\club\\", "friday"]),
        ("-ooooooo", "-oooo", ["-oooo", "ooo"]),
        ("oooooooo", "ooo", ["ooo", "ooo", "oo"]),
    ],
)
def test_a_line_breaks_at_a_space_then_after_a_hyphen_or_slash_then_anywhere(text, room_for, lines):
    lettering = Lettering()
    assert lettering.wrap(text, lettering.width(room_for, 16, False) + 0.5, 16, False) == lines
