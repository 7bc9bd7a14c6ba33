"""A position and its shot as a line of text."""

import math
import re
import statistics
import textwrap
from pathlib import Path
from random import Random

import msgspec
import pytest

from cli.running import complaint, run
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.attempts import flick_of, try_shot
from crokinole.exercises.editing import Editor, Standing
from crokinole.exercises.setup import NO_SHOT, read_setup, setup_from
from crokinole.play.shooting import preview_motion
from crokinole.sharing import line_code
from crokinole.sharing.line_code import as_word, data_in, has_word
from crokinole.sharing.opening import open_line
from crokinole.sharing.shot_line import shot_line, shot_line_of, table_in
from crokinole.steps import ShotOutcome
from exercises.positions import DISC, loosely_played, typed
from players.fresh_positions import registry_for

FIXTURES = Path(__file__).parents[1] / "fixtures" / "lines-1"
LINE = (FIXTURES / "take-out.txt").read_text("utf-8").strip()
SHOT = "[[shots]]\nalong = 20\naim = -6.5\nspeed = 1.4\n"


def test_a_line_that_was_sent_still_means_the_same(registry):
    setup = setup_from(table_in(LINE), registry)
    expected = read_setup(FIXTURES / "take-out.toml", registry)
    assert (setup.state, setup.attempts) == (expected.state, expected.attempts)
    assert (setup.preset.physics, setup.preset.modifiers) == (
        expected.preset.physics,
        expected.preset.modifiers,
    )
    assert expected.preset.options.items() <= setup.preset.options.items()
    assert Editor(registry).standing(setup) == Standing(
        "south", ("south", "north"), (0, 1), (2, 2), "north", (3, 1)
    )


@pytest.mark.parametrize(
    "message",
    [
        f'Hi! Look at this crok 1 shot: "{LINE}". What would you do?',
        f"“{LINE}”",
        f"```\r\n{LINE}\r\n```",
        "\n".join(f"> {part}" for part in textwrap.wrap(LINE, 30)) + "\nAna",
        "\u200b\u00ad ".join(textwrap.wrap(LINE, 7)),
        f"c{LINE[1:]}and more",
        f"{LINE[:40]} oops, again: {LINE}",
    ],
    ids=range(7),
)
def test_a_line_survives_a_chat(message):
    assert has_word(message)
    assert table_in(message) == table_in(LINE)


def test_every_cut_and_every_wrong_letter_is_refused():
    cut = [LINE[:end] for end in range(5, len(LINE))] + [LINE[start:] for start in range(1, 30)]
    wrong = [LINE[:at] + ("x" if LINE[at] != "x" else "0") + LINE[at + 1 :] for at in range(len(LINE))]
    dropped = [LINE[:at] + LINE[at + 1 :] for at in range(len(LINE))]
    for message in (*cut, *wrong, *dropped):
        assert has_word(message)
        with pytest.raises(BadInput, match="cut short or mistyped"):
            table_in(message)
    with pytest.raises(BadInput, match="newer release"):
        table_in(f"Crok2{LINE[5:]}")


@pytest.mark.parametrize("text", ["", "crokinole", "Hello!", "~/Downloads/a.toml", f"/tmp/{'a' * 50}.toml"])
def test_a_path_is_no_line(text):
    assert not has_word(text)


def test_too_much_is_refused_before_it_is_unpacked(monkeypatch):
    with pytest.raises(BadInput, match="too much text"):
        table_in(LINE + " " * 20_000)
    with pytest.raises(BadInput, match="too big for a line"):
        as_word(Random(1).randbytes(3000))
    with monkeypatch.context() as patch:
        patch.setattr(line_code, "MAX_UNPACKED", 10**7)
        bomb = as_word(bytes(10**6))
    with pytest.raises(BadInput, match="far more than a position"):
        table_in(bomb)


@pytest.mark.slow
def test_any_value_in_a_line_opens_or_is_refused_in_words(registry):
    def changed(value):
        yield from (None, -1, 2**63, 1e300, float("nan"), "x", b"x", [], [[]], {1: 2}, {"a": None}, True)
        if isinstance(value, list):
            for place, part in enumerate(value):
                yield from ([*value[:place], other, *value[place + 1 :]] for other in changed(part))

    refused = 0
    for value in changed(msgspec.msgpack.decode(data_in(LINE))):
        try:
            setup_from(table_in(as_word(msgspec.msgpack.encode(value))), registry)
        except CrokinoleError:
            refused += 1
    assert refused > 300


def test_the_rules_and_the_board_go_along_and_no_name(registry):
    rules = "title = \"Ana's\"\nsummary = 'By Ana'\n[options]\ntarget = 50\n[physics]\nfriction = 0.1\n"
    rules += "[board]\ntitle = 'Ana'\npost_count = 4\n[modifiers.one-cheek]\n[skill]\nsouth = 0.4\n"
    setup = typed(registry, rules + DISC + SHOT, "classic")
    line = shot_line(setup, registry)
    sent = setup_from(table_in(line), registry)
    assert b"Ana" not in data_in(line)
    assert (sent.preset.options["target"], sent.preset.physics.friction, sent.state.board.post_count) == (
        50,
        0.1,
        4,
    )
    assert (list(sent.preset.modifiers), sent.attempts, sent.players) == (["one-cheek"], setup.attempts, {})


@pytest.mark.parametrize("text", ["", "discs_left = [1, 2]"])
def test_a_position_with_no_shot_is_sent_with_none(registry, text):
    setup = typed(registry, text)
    sent = setup_from(table_in(shot_line(setup, registry)), registry)
    assert (sent.position, sent.shooter.shot) == (setup.position, NO_SHOT)


def test_a_shot_at_a_loose_position_is_sent_too(registry):
    setup = typed(registry, DISC + SHOT)
    tried = try_shot(setup, referee_for(setup.preset, registry), 0)
    sent = setup_from(table_in(shot_line_of(setup.preset, tried.before, tried.entry, registry)), registry)
    assert (sent.state.discs, sent.attempts) == (setup.state.discs, setup.attempts)


def test_discs_that_all_but_touch_are_not_rounded_into_each_other(registry):
    gap = 2 * typed(registry, "").state.board.disc_radius + 1e-7
    setup = typed(registry, f"{DISC.replace('0.0', '0.051', 1)}{DISC.replace('0.0', str(0.051 + gap), 1)}")
    left, right = setup_from(table_in(shot_line(setup, registry)), registry).state.discs
    assert right.x - left.x == pytest.approx(gap, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", ["tournament", "doubles", "one-cheek", "zombies", "heavyweights", "power-ups", "siege"]
)
def test_a_games_shots_come_out_the_same_for_the_friend(kind):
    registry, record = registry_for(kind), loosely_played(kind, 24, seed=2).record
    shots = [step for step, entry in enumerate(record.entries) if isinstance(entry.outcome, ShotOutcome)]
    lengths = []
    for step in shots[::-4]:
        played = record.entries[step].outcome
        line = shot_line_of(record.preset, record.before(step), record.entries[step], registry)
        assert re.fullmatch("[A-Za-z0-9]+", line)
        lengths.append(len(line))
        sent = setup_from(table_in(line), registry)
        rest = preview_motion(sent.position, flick_of(sent, sent.shooter), sent.preset.physics).rest
        assert sorted((it.side, it.place) for it in rest) == sorted(
            (it.side, it.place) for it in played.motion.rest
        )
        for disc in (it for it in played.motion.rest if it.place == "board"):
            assert (
                min(math.dist((disc.x, disc.y), (it.x, it.y)) for it in rest if it.side == disc.side) <= 0.5
            )
    assert kind not in ("tournament", "doubles") or statistics.mean(lengths) <= 200


def test_a_game_that_the_friend_lacks_is_named(registry):
    own = registry_for("heavyweights")
    (result,) = open_line(shot_line(typed(own, DISC, "heavyweights"), own), "A shot", registry)
    assert len(result.lacking) == 1
    assert "heavyweights" in result.reason


def test_the_command_keeps_a_line_once(home, registry):
    assert (
        'Kept the position "A friend\'s shot"'
        in run("open", "Look:", LINE[:50], LINE[50:], "--no-window").out
    )
    assert "You already have" in run("open", LINE, "--no-window").out
    (path,) = (home / "setups").glob("*.toml")
    assert read_setup(path, registry).attempts[0].shot.speed == 1.4
    assert "cut short" in complaint("open", LINE[:-1], "--no-window")
