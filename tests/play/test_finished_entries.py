"""Entries from another machine: no honest one is refused, and none that is accepted does any harm."""

import json
import math
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from catalogue.kit import ROOT
from crokinole import Contact, Motion, Pose, Shot
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError, Refused
from crokinole.install.installing import install
from crokinole.messages import Messages, msg, with_arguments
from crokinole.motion import Knock
from crokinole.play.game import Game
from crokinole.play.record import Entry, Player
from crokinole.play.remarks import stroke_remark
from crokinole.play.reports import game_report
from crokinole.play.shooting import Flick
from crokinole.play.shot_story import shot_story
from crokinole.play.stroke import PlayedStroke, apply_stroke, lateness
from crokinole.rules.rings import ring_at
from crokinole.shots import start_point
from crokinole.steps import Choose, Shoot, ShotOutcome
from crokinole.storage.past import past_game
from crokinole.storage.records import entry_from_json, entry_json, read_record, record_line
from marks import slow_cases
from rules.builders import registry


def new_game(variant, seats=2, *settings, modifiers=(), plugins=None, seed=1, level="human"):
    plugins = plugins or registry()
    preset = with_flags(find_preset(variant, plugins), modifiers, settings, plugins)
    return Game.start(preset, plugins, [Player(level)] * seats, seed, trace=True)


def play_any_move(game, luck):
    """Play the step that is due as a careless person might, and return its entry."""
    step, state = game.step, game.state
    while isinstance(step, Shoot):
        pick, along = luck.choice(step.picks), luck.uniform(-45, 45)
        limits = game.referee.limits(state, pick.seat, start_point(pick.seat, along, 0, state.board))
        # A wild aim is brought back to the very edge of what a modifier allows.
        aim = luck.gauss(0, 5) if luck.random() < 0.85 else luck.choice((-90, 90))
        speed = luck.uniform(0.6, 1.1) if luck.random() < 0.7 else luck.uniform(1, 6)
        meant, seconds = limits.nearest_allowed(Shot(along=along, aim=aim, speed=speed)), luck.uniform(0, 2)
        stroke = PlayedStroke("real", "line", meant, lateness(seconds))
        flick = Flick(pick, apply_stroke(meant, "real", seconds, limits), stroke, luck.expovariate(0.1))
        with suppress(Refused):
            return game.play(flick)
    return game.play(luck.randrange(len(step.choices)) if isinstance(step, Choose) else None)


@contextmanager
def another_system(luck):
    """Give the last digits of the functions on which systems differ a wobble."""

    def wobbly(function):
        return lambda *numbers: function(*numbers) * (1 + luck.choice((-1, 0, 1)) * 2.3e-16)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("sin", "cos", "atan2", "acos", "hypot", "dist", "pow"):
            patch.setattr(math, name, wobbly(getattr(math, name)))
        yield


def check_honest_game(game, plugins, seed, steps):
    """Have another system play a game, and each entry be accepted here and saved as it came."""
    luck = Random(seed)
    with another_system(luck):
        there = Game(game.record, plugins, trace=seed % 3 > 0)
    while not there.record.over and (number := len(there.record.entries)) < steps:
        with another_system(luck):
            entry = play_any_move(there, luck)
        game.commit_entry(number, entry_from_json(entry_json(entry)))
    assert game.record.entries
    assert (game.record.entries, game.record.over) == (there.record.entries, there.record.over)


SHIPPED = [
    ("zombies-horde", 2, (), ()),
    *slow_cases(
        ("classic", 4, ("partners_choose=true",), ("one-cheek",)),
        ("cutthroat", 3, (), ()),
        ("tournament", 2, ("discs_per_side=3", "shot-clock.shot_seconds=10"), ("shot-clock",)),
        ("zombies", 2, ("colours=2",), ("one-cheek",)),
        ("zombies-restless", 1, (), ()),
    ),
]


@pytest.mark.parametrize(("variant", "seats", "settings", "modifiers"), SHIPPED)
def test_an_honest_game_from_another_system_is_accepted(variant, seats, settings, modifiers):
    check_honest_game(new_game(variant, seats, *settings, modifiers=modifiers), registry(), seed=1, steps=30)


EXAMPLES = [path.parent for path in sorted((ROOT / "plugins" / "examples").glob("*/pyproject.toml"))]


@pytest.mark.slow
@pytest.mark.parametrize(
    "example", [path for path in EXAMPLES if path.name != "rumpus"], ids=lambda path: path.name
)
def test_an_honest_game_of_each_example_is_accepted(example):
    install(example)
    plugins, name = PluginRegistry(), example.name
    if name in plugins.modifiers:
        game = new_game("classic", modifiers=[name], plugins=plugins)
    else:
        game = new_game(name, plugins.games[name].seats[0], plugins=plugins)
    check_honest_game(game, plugins, seed=1, steps=40)


def judged(game, outcome, stroke=None):
    """The entry that the rules make of an outcome, as a changed program would have them do."""
    referee, state = game.referee, game.state
    ruling = referee.judge(state, outcome) if isinstance(outcome, ShotOutcome) else None
    return Entry(game.step, outcome, referee.apply(state, outcome), ruling, stroke)


def resting_at(game, r):
    """The entry of an open shot that stops `r` mm from the centre, on a lane between the posts."""
    pick, rest = game.step.picks[0], list(game.state.discs)
    rest[pick.disc] = rest[pick.disc].set_down(0.0, r)
    return judged(game, ShotOutcome(pick.seat, pick.disc, Shot(speed=1), Motion(tuple(rest), 1.0)))


def edge_between(inner, outer, verdict):
    """The two neighbouring numbers between which a verdict changes."""
    while (middle := (inner + outer) / 2) not in (inner, outer):
        inner, outer = (middle, outer) if verdict(middle) == verdict(inner) else (inner, middle)
    return inner, outer


@pytest.mark.parametrize(("setting", "between"), [("finish", (100, 150)), ("off", (250, 310))])
@pytest.mark.parametrize("way", [1, -1])
def test_a_disc_exactly_on_a_line_may_be_judged_on_either_side_of_it(setting, between, way):
    game = new_game("classic", 2, f"centre_rule={setting}")
    disc = game.step.picks[0].disc
    here, there = edge_between(*between, lambda r: resting_at(game, r).state.discs[disc].place)[::way]
    theirs = resting_at(game, there)
    with pytest.raises(Refused, match="another result"):  # a thousandth of a millimetre is no rounding
        game.commit_entry(0, replace(theirs, outcome=resting_at(game, here - way * 0.001).outcome))
    game.commit_entry(0, replace(theirs, outcome=resting_at(game, here).outcome))
    assert game.state == theirs.state


def test_a_round_may_be_counted_with_a_disc_on_either_side_of_a_line_that_it_is_exactly_on():
    game = new_game("classic", 2, "discs_per_side=1", "centre_rule=off")
    inside, outside = edge_between(150, 250, lambda r: ring_at(r, game.state.rules, game.state.board, None))
    there = Game(game.record, registry())
    for home, r in ((game, inside), (there, outside)):
        home.commit_entry(0, resting_at(home, r))
        home.play(Flick(home.step.picks[0], Shot(aim=90, speed=1)))
    count = there.play()
    assert Game(game.record, registry()).play().state.score != count.state.score
    game.commit_entry(2, count)
    assert sum(game.state.score) == 5


@pytest.fixture
def take_out():
    """A game with a disc on the board, and the entry of a shot that strikes it."""
    game = new_game("classic", 2, "centre_rule=off")
    game.commit_entry(0, resting_at(game, 150.0 if game.state.turn == "south" else -150.0))
    entry = Game(game.record, registry(), trace=True).play(Flick(game.step.picks[0], Shot(speed=1.2)))
    assert entry.outcome.motion.contacts
    return game, entry


def _rest(shot, **fields):
    rest = list(shot.motion.rest)
    rest[shot.disc] = replace(rest[shot.disc], **fields)
    return {"rest": tuple(rest), "tracks": {}}


def _frame(shot, index, column, value):
    track = [list(frame) for frame in shot.motion.tracks[shot.disc]]
    track[index][column] = value
    return {"tracks": shot.motion.tracks | {shot.disc: tuple(map(tuple, track))}}


def _struck(shot):
    return next(disc for disc in shot.motion.tracks if disc != shot.disc)


def _spare(shot):
    return next(disc.id for disc in shot.motion.rest if disc.place == "hand")


def _on_top_of_the_other(shot):
    rest = list(shot.motion.rest)
    for disc in shot.motion.tracks:
        rest[disc] = rest[disc].set_down(0.0, 150.0)
    return {"rest": tuple(rest), "tracks": {}}


IMPOSSIBLE_MOTIONS = {
    "five minutes long": lambda shot: {"seconds": 300.0},
    "no time at all": lambda shot: {"seconds": 0.0},
    "a length that is no number": lambda shot: {"seconds": math.nan},
    "a storm of contacts": lambda shot: {"contacts": shot.motion.contacts[:1] * 2001},
    "a storm of knocks": lambda shot: {"knocks": (Knock(0.1, shot.disc, "hole", 1.0),) * 2001},
    "a deafening knock": lambda shot: {"knocks": (Knock(0.1, shot.disc, "hole", 9e4),)},
    "a contact with no disc": lambda shot: {"contacts": (Contact(0.1, shot.disc, 99),)},
    "a contact with a disc in hand": lambda shot: {"contacts": (Contact(0.1, shot.disc, _spare(shot)),)},
    "a contact with itself": lambda shot: {"contacts": (Contact(0.1, shot.disc, shot.disc),)},
    "a contact with no post": lambda shot: {"contacts": (Contact(0.1, shot.disc, "post", 1.0, 8),)},
    "a contact after the end": lambda shot: {"contacts": (Contact(12.0, shot.disc, "rail"),)},
    "contacts out of order": lambda shot: {
        "contacts": (Contact(0.2, shot.disc, "rail"), Contact(0.1, shot.disc, "rail"))
    },
    "a disc in hand that left the board": lambda shot: {"left_at": {_spare(shot): 0.1}},
    "an exit before the start": lambda shot: {"left_at": {shot.disc: -1.0}},
    "a distance below nothing": lambda shot: {"nearest": {shot.disc: -1.0}},
    "the distance of no disc": lambda shot: {"nearest": {99: 1.0}},
    "back in hand": lambda shot: _rest(shot, place="hand"),
    "straight into the bowl": lambda shot: _rest(shot, place="bowl"),
    "in the hole, far from it": lambda shot: _rest(shot, place="hole", x=0.0, y=200.0),
    "in the gutter, at the centre": lambda shot: _rest(shot, place="gutter", x=0.0, y=0.0),
    "on the board, across the room": lambda shot: _rest(shot, place="board", x=5000.0),
    "at a spot that is no number": lambda shot: _rest(shot, x=math.nan),
    "in mid air": lambda shot: _rest(shot, pose=Pose(9000.0, (1.0, 0.0, 0.0, 0.0))),
    "stretched": lambda shot: _rest(shot, pose=Pose(5.0, (1.9, 0.0, 0.0, 0.0))),
    "grown": lambda shot: _rest(shot, radius=30.0),
    "inside another disc": _on_top_of_the_other,
    "a track from somewhere else": lambda shot: _frame(shot, 0, 1, 100.0),
    "a track to somewhere else": lambda shot: _frame(shot, -1, 1, 100.0),
    "a track that outlasts the shot": lambda shot: _frame(shot, -1, 0, 500.0),
    "a track through the ceiling": lambda shot: _frame(shot, 1, 3, 99_999.999),
    "a track that is no number": lambda shot: _frame(shot, 1, 2, math.nan),
    "a track that shrinks its disc": lambda shot: _frame(shot, 1, 4, 0.50001),
    "a track with no frames": lambda shot: {"tracks": {shot.disc: ()}},
    "a disc that jumps with no track": lambda shot: {"tracks": {shot.disc: shot.motion.tracks[shot.disc]}},
    "the track of a disc in hand": lambda shot: {
        "tracks": shot.motion.tracks | {_spare(shot): shot.motion.tracks[_struck(shot)]}
    },
}


def test_a_motion_that_physics_cannot_give_is_refused_even_if_it_is_judged_rightly(take_out):
    game, entry = take_out
    for fault, fields in IMPOSSIBLE_MOTIONS.items():
        outcome = replace(entry.outcome, motion=replace(entry.outcome.motion, **fields(entry.outcome)))
        spoilt = replace(entry, outcome=outcome)
        with suppress(CrokinoleError, IndexError):
            spoilt = judged(game, outcome)
        with suppress(Refused):
            game.commit_entry(1, spoilt)
        assert len(game.record.entries) == 1, fault
    game.commit_entry(1, entry)


def test_a_computer_times_no_stroke():
    game = new_game("classic", level="novice")
    entry = resting_at(game, 60.0)
    with pytest.raises(Refused, match="stroke"):
        game.commit_entry(0, replace(entry, stroke=PlayedStroke("exact", "none", entry.outcome.shot)))
    game.commit_entry(0, entry)


def disguises(text):
    """Texts that read the same in English as a message does, and are not that message."""
    return [
        str(text),
        with_arguments(text, {**text.arguments, "unused": "Meet me at nine"}),
        Messages("another_package").msg(text.template, **text.arguments),
        msg("{words}", words=str(text)),
        Messages("crokinole").plural(str(text), "Meet me at nine", 1),
    ]


def test_no_words_can_ride_behind_those_of_a_ruling(take_out):
    game, entry = take_out
    for reason in ["Meet me at nine", *disguises(entry.ruling.reason)]:
        with pytest.raises(Refused):
            game.commit_entry(1, replace(entry, ruling=replace(entry.ruling, reason=reason)))
    game.commit_entry(1, entry)


def test_no_words_can_ride_in_a_step_or_a_state_and_no_note_can_change_its_type():
    game = new_game("zombies")
    roll = Game(game.record, registry()).play()
    spoilt = [replace(roll, asked=replace(roll.asked, text=text)) for text in disguises(roll.asked.text)]
    for notes in ({"hello": "Meet me at nine"}, {"phase": "defend!"}, {"wave": 1.0}, {"wave": True}):
        spoilt.append(replace(roll, state=roll.state.with_notes(**notes)))
    for entry in spoilt:
        with pytest.raises(Refused):
            game.commit_entry(0, entry)
    game.commit_entry(0, roll)


def test_no_words_can_ride_in_a_choice():
    game = new_game("classic", 4, "partners_choose=true", "discs_per_side=2", "target=200")
    while not isinstance(game.step, Choose):
        play_any_move(game, Random(len(game.record.entries)))
    number, entry = len(game.record.entries), Game(game.record, registry()).play(0)
    for text in disguises(entry.outcome.choice.text):
        outcome = replace(entry.outcome, choice=replace(entry.outcome.choice, text=text))
        with pytest.raises(Refused):
            game.commit_entry(number, replace(entry, outcome=outcome))
    game.commit_entry(number, entry)


def test_a_refusal_never_quotes_what_was_sent(take_out):
    game, entry = take_out
    data = entry_json(entry)
    for word in (b'"board"', f'"{entry.outcome.seat}"'.encode(), b'"shot"'):
        with pytest.raises((BadInput, Refused)) as refusal:
            game.commit_entry(1, entry_from_json(data.replace(word, b'"Meet me at nine"')))
        assert "nine" not in str(refusal.value)


def test_junk_and_deep_nesting_are_refused(take_out):
    game, entry = take_out
    stored = json.loads(entry_json(entry))

    def with_ruling(ruling):
        return json.dumps(stored | {"ruling": "@"}).encode().replace(b'"@"', ruling)

    def nested(start, middle, end, depth):
        return start * depth + middle + end * depth

    foul, message = b'{"valid":false,"reason":"x","fouls":[', b'{"text":"{a}{a}","arguments":{"a":'
    junk = [b"", b"\xff", b"null", b"{}", b"[" * 100_000, entry_json(entry)[:-1]]
    for depth in (19, 150, 400, 20_000):
        junk.append(with_ruling(nested(foul, b"", b"]}", depth)))
        junk.append(with_ruling(b'{"valid":true,"reason":%b}' % nested(message, b'"x"', b"}}", depth)))
    for arguments in (b'{"a":1e999}', b'{"a":%b}' % (b"9" * 400), b'{"a":NaN}', b'{"a":[]}'):
        junk.append(with_ruling(b'{"valid":true,"reason":{"text":"{a:.99f}","arguments":%b}}' % arguments))
    for data in junk:
        with pytest.raises((BadInput, Refused)):
            game.commit_entry(1, entry_from_json(data))


ODD_VALUES = [
    0,
    1,
    -1,
    2,
    47,
    1e-300,
    0.1,
    15.9,
    99_999.0,
    -99_999.0,
    1e10,
    2**63,
    None,
    True,
    "hole",
    "post",
    [],
    {},
]


def mangled(value, luck):
    """A copy of some JSON with one part of it changed, dropped or repeated."""
    if not (isinstance(value, dict | list) and value) or luck.random() < 0.04:
        is_number = isinstance(value, int | float)
        return (
            value + luck.choice((-1, 1, 0.5))
            if is_number and luck.random() < 0.4
            else luck.choice(ODD_VALUES)
        )
    copy = value.copy()
    key = luck.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if luck.random() < 0.08:
        del copy[key]
    elif isinstance(copy, list) and luck.random() < 0.08:
        copy.append(copy[key])
    else:
        copy[key] = mangled(copy[key], luck)
    return copy


def accepted_forgeries(game, luck, steps, tries):
    """Yield copies of a game that have each accepted a mangled entry, which was judged as it stood."""
    for number in range(steps):
        before = game.record
        if before.over:
            return
        stored = json.loads(entry_json(play_any_move(game, luck)))
        for _ in range(tries):
            part = luck.choice([key for key in ("outcome", "outcome", "stroke", "tracks") if key in stored])
            copy = Game(before, registry(), trace=True)
            try:
                entry = entry_from_json(json.dumps(stored | {part: mangled(stored[part], luck)}).encode())
            except BadInput:
                continue
            with suppress(Exception):  # a changed program's rules may choke, and it sends the entry anyway
                entry = judged(copy, entry.outcome, entry.stroke)
            with suppress(Refused):
                copy.commit_entry(number, entry)
                yield copy


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "modifiers"), [("tournament", ["shot-clock", "one-cheek"]), ("zombies", [])]
)
def test_a_mangled_entry_is_refused_or_else_can_be_saved_shown_counted_and_played_on(
    variant, modifiers, tmp_path
):
    luck, path, accepted = Random(1), tmp_path / "game.json", 0
    for game in accepted_forgeries(new_game(variant, modifiers=modifiers), luck, steps=8, tries=60):
        record, referee, accepted = game.record, game.referee, accepted + 1
        before, entry = record.before(len(record.entries) - 1), record.entries[-1]
        path.write_bytes(record_line(record))
        assert read_record(path) == record
        json.dumps(game_report(record, referee), allow_nan=False)
        past_game(Path(), replace(record, players=dict.fromkeys(record.players, Player(name="Ann"))))
        referee.narrate(before, entry.outcome, entry.state)
        referee.describe(entry.state)
        if entry.ruling:
            stroke_remark(before, entry, record.preset.physics)
            shot_story(referee, before, entry)
        play_any_move(game, luck)
    assert accepted > 20
