"""A plugin's bots are found and checked."""

import pytest

from catalogue.kit import code, registry_with
from crokinole.catalogue.plugins import describe_contents

BOT = """
from crokinole import *

@hookimpl
def crokinole_bots():
    return [Bot(**dict(api=1, name="mine", title="Mine", shoot=print) | dict({changes}))]
"""


def test_a_plugin_may_bring_bots_alone_or_beside_a_game_of_the_same_name():
    alone, both = registry_with(BOT.format(changes="")), registry_with(code() + BOT.format(changes=""))
    assert describe_contents(alone.plugins[-1]) == "the bot mine"
    assert describe_contents(both.plugins[-1]) == "the game mine, the bot mine"
    assert list(alone.bots) == list(both.bots) == ["mine"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ("api=2", "API version 2"),
        ("name='My Bot'", "'My Bot' cannot be a name"),
        ("name='champion'", "one of the game's own players has it"),
        ("name='human'", "one of the game's own players has it"),
        ("title=' '", "the title of the bot 'mine' is wrong"),
        ("title='x' * 21", "length <= 20"),
        ("hand='perfect'", "the hand of the bot 'mine' is wrong"),
        ("games='classic'", "the games of the bot 'mine' is wrong"),
        ("figure='cat'", "unknown figure 'cat'"),
        ("shoot=None", "must be functions"),
    ],
)
def test_a_wrong_field_is_named(changes, fault):
    registry = registry_with(BOT.format(changes=changes))
    assert fault in registry.plugins[-1].error
    assert not registry.bots


def test_an_unmarked_hook_and_a_name_that_is_taken_are_named():
    source = BOT.format(changes="")
    registry = registry_with(source, source, source.replace("@hookimpl", ""))
    first, second, unmarked = registry.plugins[-3:]
    assert (first.error, second.bots) == ("", ())
    assert "the name 'mine' is already taken by the plugin 'plugin-0'" in second.error
    assert "its crokinole_bots is not marked @hookimpl" in unmarked.error
