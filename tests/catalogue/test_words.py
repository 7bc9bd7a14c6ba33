"""What a package says is a message of that package, and what a user wrote is plain text."""

import pytest

from catalogue.kit import code, folder, registry_with
from crokinole.app.menus.option_names import with_option_labels
from crokinole.catalogue.boards import board_listings, board_title, board_with, find_board
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset import variant_fields
from crokinole.errors import BadInput
from crokinole.files.toml import error_context, text_without_places
from crokinole.rules.variant import domain_of


def test_a_variants_words_are_its_packages_and_inherited_options_are_the_engines():
    registry = registry_with(code('bonus: Annotated[int, msgspec.Meta(title="Bonus")] = 1'))
    mine, zombies = registry.game("mine"), registry.game("zombies")
    fields = variant_fields(mine)
    assert domain_of(mine) == mine.title.domain == fields["bonus"].label.domain == "made_to_order"
    assert fields["line_call"].label.domain == fields["bonus"].allowed.domain == "crokinole"
    gentle = find_preset("zombies-gentle", registry)
    assert {text.domain for text in (zombies.summary, gentle.title, gentle.summary)} == {"crokinole_zombies"}


def test_a_shipped_boards_title_is_shown_as_a_message_and_stored_as_text(registry):
    for load in board_listings(registry).values():
        board, _, summary = load()
        assert (type(board.title), board_title(board, registry).domain, summary.domain) == (
            str,
            "crokinole",
            "crokinole",
        )
    changed = board_with(board, {"post_count": 4})
    assert (type(changed.title), board_title(changed, registry).template) == (str, "Your own board")


def test_a_users_own_words_stay_plain(home, registry):
    folder(home, {"presets/ours.toml": "title = 'Classic'\nsummary = 'Ours'\ngame = 'classic'"})
    folder(home, {"boards/ours.toml": "title = 'Small'\nsummary = 'Ours'\npost_count = 4"})
    preset, (board, _, summary) = find_preset("ours", registry), find_board("ours", registry)
    assert {type(text) for text in (preset.title, preset.summary, board_title(board, registry), summary)} == {
        str
    }


def test_an_error_about_an_option_shows_its_label_and_stays_a_message(registry):
    fields = variant_fields(registry.modifier("one-cheek"))
    with pytest.raises(BadInput) as raised, error_context("one-cheek"):
        fields["lean_mm"].check(-1)
    text = with_option_labels(text_without_places(raised.value, ["one-cheek"]), fields)
    assert text == f"“{fields['lean_mm'].label}” must be a number from 0 to 600, not -1"
    assert text.template == "{key} must be {allowed}, not {value}"
