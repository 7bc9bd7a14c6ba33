"""The rules speak in messages, and a plugin that knows only `str` can still use what they say."""

import json
import re

import msgspec
import pytest

from catalogue.kit import code, registry_with
from crokinole import Livery, Look, Message, Pick, Shoot, Shot, deal
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset_toml import preset_from
from crokinole.errors import PluginError
from crokinole.files.codec import decode_json, encode_json
from crokinole.messages import PLACEHOLDER
from crokinole.play.game import Game
from crokinole.play.record import Entry, Player
from crokinole.play.reports import game_report
from crokinole.play.results import game_result_text, players_names, scores_text
from crokinole.play.rules_text import rules_text
from crokinole.play.shooting import Flick
from crokinole.play.wording import player_name, shot_effects_text
from crokinole.rules.prompts import usual_prompt
from rules.builders import OPEN_TWENTY, registry, start

SHORT = "The shot did not finish on or inside the 15 line."


def plain_words(text):
    """The parts of the text that have letters, and that no catalogue could translate."""
    if not isinstance(text, Message):
        return [text] if isinstance(text, str) and re.search("[a-zA-Z]", text) else []
    own = [] if text.domain else plain_words(PLACEHOLDER.sub("", text.template))
    return own + [words for argument in text.arguments.values() for words in plain_words(argument)]


def texts_in(value):
    if isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            inner = getattr(value, field)
            if field in ("reason", "cost", "must", "question", "text", "detail", "summary", "round_name"):
                yield inner
            elif field not in ("state", "motion"):
                yield from texts_in(inner)
    elif isinstance(value, tuple | list):
        for inner in value:
            yield from texts_in(inner)


@pytest.mark.parametrize(
    ("variant", "settings", "seats", "modifiers"),
    [
        ("classic", ["discs_per_side=2", "partners_choose=true", "target=20"], 4, ["one-cheek"]),
        ("tournament", ["discs_per_side=1", "rounds=1", "tie_break=shoot-out"], 2, []),
        ("tournament", ["discs_per_side=1", "target=2", "shot-clock.game_minutes=0.2"], 2, ["shot-clock"]),
        ("zombies", ["nights=1", "heroes=2", "colours=2", "max_incoming=2"], 2, []),
    ],
)
def test_all_that_a_shipped_game_says_is_a_message_also_once_it_is_stored(
    variant, settings, seats, modifiers
):
    game = start(variant, *settings, seats=seats, modifiers=modifiers)
    referee, look = game.referee, game.referee.look(game.state)
    texts = [side.name for side in look.sides] + [look.round_name]
    while not game.record.over and len(game.record.entries) < 40:
        before, step = game.state, game.step
        texts += [*referee.describe(before), *(word for _, word in referee.cards(before)[0].facts)]
        if isinstance(step, Shoot):
            speed = 0.5 if len(game.record.entries) % 3 == 0 else OPEN_TWENTY
            entry = game.play(
                Flick(step.picks[0], Shot(along=len(before.discs_at("board")) * 9, speed=speed))
            )
            texts += [referee.prompt(before, step), shot_effects_text(before, entry, look)]
        else:
            entry = game.play(0) if hasattr(step, "choices") else game.play()
        texts += texts_in(decode_json(encode_json(entry), Entry))
        texts += texts_in(referee.narrate(before, entry.outcome, entry.state))
    texts += [
        scores_text(referee, game.state, players_names(game.record, look)),
        *(player_name(game.record, seat) for seat in game.state.seats),
    ]
    if over := game.record.over:
        texts += [game_result_text(over, players_names(game.record, look)), *texts_in(over)]
    assert [words for text in texts for words in plain_words(text)] == []


@pytest.mark.parametrize("preset", ["classic", "cutthroat", "nca", "nca-final", "zombies-horde"])
def test_the_rules_page_is_all_messages(preset):
    sections = rules_text(find_preset(preset, registry()), registry())
    assert [words for section in sections for text in section for words in plain_words(text)] == []


@pytest.mark.parametrize(
    ("look", "targets", "prompt"),
    [
        (Look(), (1,), "Hit a blue disc"),
        (Look((Livery("Red", "#b9201c"), Livery("Orange", "#e0700f"))), (1,), "Hit an orange disc"),
        (Look(), (1, 2), "Hit a disc that belongs to Blue or Green"),
        (
            Look((Livery("Knights", "#ffffff"), Livery("Whelps", "#b9201c"))),
            (1,),
            "Hit a disc that belongs to Whelps",
        ),
    ],
)
def test_the_prompt_is_a_sentence_for_any_sides_name(look, targets, prompt):
    state = deal({"south": 0, "west": 1, "north": 2}, [1, 1, 1])
    assert usual_prompt(Shoot((Pick("south", 0),), targets), state, look) == prompt


def game_with(hooks):
    plugins = registry_with(code(hooks, kind="modifier"))
    preset = preset_from({"game": "classic", "modifiers": {"mine": {}}}, plugins)
    return Game.start(preset, plugins, [Player("novice")] * 2, 0)


def shoot_short(game):
    return game.play(Flick(game.step.picks[0], Shot(speed=0.3)))


def test_a_plugin_may_keep_a_rulings_reason_in_a_note_and_report_it():
    game = game_with("""
        @hookimpl(wrapper=True)
        def apply_outcome(self, state, outcome, referee):
            why = referee.judge(state, outcome).reason
            return (yield).with_notes(why=why, both=(why, 1), **{why: True})

        @hookimpl
        def report_fields(self, state):
            usual = Limit().reason
            return {"why": state.note("why", ""), "usual": usual, usual: (usual,)}
    """)
    entry = shoot_short(game)
    notes = decode_json(encode_json(entry), Entry).state.notes
    assert (notes["why"], notes["both"], notes[SHORT]) == (SHORT, (SHORT, 1), True)
    report = json.loads(msgspec.json.encode(game_report(game.record, game.referee)))
    usual = "That shot is not allowed."
    assert (report["why"], report["usual"], report[usual]) == (SHORT, usual, [usual])
    assert report["steps"][0]["reason"] == SHORT


@pytest.mark.parametrize(
    ("step", "field"),
    [
        ("Proceed(red, red)", "label"),
        ("Choose(red, (state.turn,), red, (Choice(red),))", "label"),
        ("Roll(red, (Die(red, (Face(red),)),))", "label"),
        ("Over(0, red, Challenge(red, {red: red}, (1,), red)).challenge", "code"),
    ],
)
def test_a_plugin_may_use_the_engines_words_as_a_label_or_a_code(step, field):
    game = game_with(f"""
        @hookimpl
        def next_step(self, state):
            red = Look().sides[0].name
            return {step.removesuffix(".challenge")}
    """)
    stored = decode_json(encode_json(game.step), type(game.step))
    assert getattr(getattr(stored, "challenge", stored), field) == "Red"


def test_a_plugin_may_compare_and_extend_a_reason_and_name_a_rule_by_it():
    game = game_with(f"""
        @hookimpl(wrapper=True)
        def judge_shot(self):
            ruling = yield
            assert ruling.reason == {SHORT!r} and ruling.reason in {{{SHORT!r}}}
            assert isinstance(ruling.reason, str) and ruling.reason.startswith("The shot")
            return Ruling(False, ruling.reason + f" {{ruling.reason.upper():.8}}!", rule=ruling.reason)
    """)
    ruling = decode_json(encode_json(shoot_short(game)), Entry).ruling
    assert (ruling.reason, ruling.rule) == (f"{SHORT} THE SHOT!", SHORT)


@pytest.mark.parametrize(
    ("hook", "answer", "complaint"),
    [
        ("describe", "[3]", "it gave 3, not a str"),
        ("next_step", "Proceed('on', 3)", "Expected `str`, got `int`"),
        ("next_step", "Proceed('on', {'text': 'On'})", "Expected `str`, got `dict`"),
        ("next_step", "Proceed('on', Messages('mine').msg('{n}', n=float('nan')))", "cannot be saved"),
    ],
)
def test_bad_text_is_refused_in_the_authors_terms(hook, answer, complaint):
    def start_and_describe():
        game = game_with(f"@hookimpl\ndef {hook}(self): return {answer}")
        game.referee.describe(game.state)

    with pytest.raises(PluginError, match=re.escape(complaint)):
        start_and_describe()
