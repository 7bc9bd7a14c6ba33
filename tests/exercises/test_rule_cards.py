"""A card of the Rules page is shown only for a game of which it is true."""

import importlib

import pytest

from catalogue.kit import ROOT, code, forget, registry_with
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin, find_plugins, load_plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.course import exercise_sources
from crokinole.exercises.rule_cards import Deck, check_card
from crokinole.shots import start_point

STANDARD = [
    "Flick for the hole",
    "Nearer counts more",
    "Hit one of theirs",
    "A miss is a foul",
    "Nothing to hit?",
]


def deck_of(registry, name, *settings, modifiers=()):
    return Deck(with_flags(find_preset(name, registry), modifiers, settings, registry), registry)


def cards_of(registry, name, *settings, modifiers=()):
    deck = deck_of(registry, name, *settings, modifiers=modifiers)
    cards = deck.cards()
    assert deck.faults == []
    by_title = {card.title: card for card in cards}
    assert len(by_title) == len(cards)
    return by_title


def places(card):
    return [disc.place for disc in card.entries[-1].state.discs]


def with_card(text, body="", name="9-mine"):
    return registry_with(code(body).replace("options=Rules", f"options=Rules, rule_cards={ {name: text}!r}"))


def test_every_shipped_card_is_true_of_its_own_game_and_short(registry):
    sources = list(exercise_sources(registry, "rule_card"))
    assert len(sources) >= 20
    for source in sources:
        check_card(source, registry)
    assert all(len(card.text) <= 140 for game in registry.games for card in cards_of(registry, game).values())


@pytest.mark.parametrize(
    "settings",
    [
        (),
        ("board=small",),
        ("board=octagon", "physics.friction=0.3"),
        ("board=no-posts", "physics.friction=0.05", "line_call=base"),
    ],
)
def test_an_ordinary_game_has_the_standard_cards_played_on_its_own_board(settings, registry):
    deck = deck_of(registry, "classic", *settings)
    twenty, rings, hit, foul, short, _ = cards = deck.cards()
    assert [card.title for card in cards] == [*STANDARD, "How to win"]
    assert all(card.start.board == deck.opening.board for card in cards)
    assert [deck.referee.value(rings.start, disc) for disc in rings.start.discs] == [15, 10, 5, 5]
    assert [(card.entries[0].ruling.valid, places(card)) for card in (twenty, hit, foul, short)] == [
        (True, ["bowl"]),
        (True, ["gutter", "board"]),
        (False, ["board", "gutter", "gutter"]),
        (False, ["gutter"]),
    ]


@pytest.mark.parametrize(
    ("setting", "title", "words", "ends"),
    [
        ("foul_removes=shot-disc", "A miss is a foul", "Your other discs stay", ["board", "board", "gutter"]),
        ("centre_rule=enter", "Nothing to hit?", "It may slide on", ["board"]),
        ("centre_rule=off", "Nothing to hit?", "wherever you like", ["board"]),
    ],
)
def test_a_house_rule_swaps_its_card(setting, title, words, ends, registry):
    card = cards_of(registry, "classic", setting)[title]
    assert words in card.text
    assert places(card) == ends
    assert card.entries[0].state.discs[-1].r > 118.275 or not card.entries[0].ruling.valid


@pytest.mark.parametrize(
    ("game", "settings", "words", "points"),
    [
        ("classic", ["target=50"], "difference. First to 50", (30, 0)),
        ("classic", ["scoring=total", "head_start=40,0"], "scores it all. First to 100", (45, 15)),
        ("cutthroat", [], "each player counts up and scores it all. First to 120", (45, 15, 10, 0)),
        ("tournament", [], "The race is to 8", (2, 0)),
        ("nca", [], "after round 4", (2, 0)),
    ],
)
def test_the_card_on_winning_has_the_games_own_figures(game, settings, words, points, registry):
    card = cards_of(registry, game, *settings)["How to win"]
    assert words in card.text
    assert card.entries[-1].state.rounds[0].points == points


@pytest.mark.parametrize(("game", "incoming"), [("zombies", 2), ("zombies-gentle", 1)])
def test_zombies_has_its_own_cards_and_the_standard_ones_that_hold(game, incoming, registry):
    cards = cards_of(registry, game, "nights=2")
    assert [title for title in STANDARD if title in cards] == [STANDARD[1], *STANDARD[3:]]
    assert next(iter(cards)) == "The dice bring zombies"
    assert len(cards["The dice bring zombies"].entries[0].state.discs_at("board", 1)) == incoming
    assert places(cards["The zombies walk"]) == ["board", "board", "board", "bowl"]
    assert places(cards["A 20 saves a hero"]) == ["hand", "bowl"]
    assert cards["Lift a hero"].entries[0].outcome.disc == 0
    assert "after night 2" in cards["Win the night"].text


@pytest.mark.parametrize("settings", [(), ("one-cheek.lean_mm=300", "one-cheek.easy_deg=5")])
def test_one_cheeks_card_lines_up_a_strained_shot(settings, registry):
    deck = deck_of(registry, "classic", *settings, modifiers=["one-cheek"])
    card = deck.cards()[-1]
    shot = card.lined_up.shot
    limits = deck.referee.limits(card.start, "south", start_point("south", shot.along))
    assert limits.error(shot.aim) > 0
    assert limits.refusal(shot) == ""


@pytest.mark.parametrize(
    ("seconds", "minutes", "titles"),
    [("7", "", ["The shot clock"]), ("", "2.5", ["The game clock"]), ("", "", ["Clocks"])],
)
def test_only_a_clock_that_is_set_has_its_card(seconds, minutes, titles, registry):
    settings = f"shot-clock.shot_seconds={seconds}", f"shot-clock.game_minutes={minutes}"
    cards = cards_of(registry, "classic", *settings, modifiers=["shot-clock"])
    assert list(cards)[6:] == titles
    card = cards[titles[0]]
    assert (seconds or minutes or "No clock is set") in card.text
    assert [entry.ruling.rule for entry in card.entries] == (["time"] if seconds else [])


@pytest.mark.parametrize("name", ["pinball", "shoot-out", "spot-on", "shepherd"])
def test_a_game_of_another_kind_has_its_own_words_and_no_standard_card(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "plugins" / "examples" / name / "src")
    forget(monkeypatch, package := f"crokinole_{name.replace('-', '_')}")
    plugin = load_plugin(Plugin(name, "1", "pip"), lambda: importlib.import_module(package))
    registry = PluginRegistry([*find_plugins(), plugin])
    (card,) = cards_of(registry, name).values()
    assert card.text == registry.game(name).rules


def test_a_game_that_values_discs_otherwise_loses_the_cards_on_values():
    registry = registry_with(code("@hookimpl\ndef value_disc(self):\n    return 1"))
    assert list(cards_of(registry, "mine")) == ["Mine", *STANDARD[2:]]


CARD = 'title = "Sink"\nsummary = "Sink one of {discs_per_side}."\ngame = "mine"\nshots = [{speed = 0.91}]\n'


def test_a_plugins_card_replaces_the_standard_one_of_its_name():
    cards = cards_of(with_card(CARD + "goal.twenties = 1", name="35-twenty"), "mine", "discs_per_side=3")
    assert list(cards) == [*STANDARD[1:3], "Sink", *STANDARD[3:]]
    assert cards["Sink"].text == "Sink one of 3."


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (CARD + "goal.twenties = 2", "You sank 1 of 2 20s"),
        (CARD + "card.when.discs_per_side = 2", "discs_per_side is not as"),
        (CARD + "card.when.nothing = 2", "nothing is not as"),
        (CARD.replace("discs_per_side", "disks"), "names disks"),
        (CARD + "play_on = 1\ncard.points = [5, 0]", r"the points are \[20, 0\]"),
        (CARD + "play_on = 5", "does not take so many steps"),
        (CARD + "card.faces = [0]", "a face of each die"),
        (CARD + "card.show = 'reach'", "no fan"),
        (CARD + "card.show = 'late'", "does not time"),
        (CARD + "card.need = []", "unknown field `need`"),
        (CARD.replace('title = "Sink"', ""), "needs a title"),
    ],
)
def test_a_card_that_is_wrong_or_untrue_is_left_out_and_the_check_says_why(text, fault):
    registry = with_card(text)
    assert [card.title for card in deck_of(registry, "mine").cards()] == ["Mine", *STANDARD]
    (source,) = [source for source in exercise_sources(registry, "rule_card") if source.name == "mine/mine"]
    with pytest.raises(BadInput, match=f"the rule card 'mine/mine'.*{fault}"):
        check_card(source, registry)
