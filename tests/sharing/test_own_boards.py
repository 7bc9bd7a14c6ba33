"""Boards are added, opened, changed, renamed and deleted, and what uses them goes on working."""

from itertools import count

import pytest
import tomli
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from crokinole.app.menus.plan import Plan
from crokinole.catalogue.boards import find_board, own_boards, save_board
from crokinole.catalogue.library import find_preset, listings, save_preset
from crokinole.catalogue.preset import on_board, to_beat_summary, with_value
from crokinole.exercises.setup import read_setup
from crokinole.files.toml import read_toml
from crokinole.sharing.opening import open_file
from crokinole.storage.last_plan import LastPlan, keep_plan, last_plan
from crokinole.storage.own_boards import change_board, delete_board
from crokinole.storage.tables import split_rules, standalone_text
from sharing.kit import BOARD, DRILL, write

TITLES = st.sampled_from(["Ours", "Theirs"])
POSTS = st.sampled_from([0, 4, 8])
POSITION = 'game = "classic"\ndiscs = [{side = 1, x = 0, y = 150}]'
# What the window saves with a copy of its board.
COPIES = {
    "presets/sunday.toml": 'game = "classic"',
    "drills/a.toml": DRILL,
    "setups/a.toml": POSITION,
    "practice.toml": POSITION,
}


@pytest.mark.slow
def test_any_order_of_changes_keeps_every_board_and_preset(tmp_path, registry, monkeypatch):
    runs = count()

    class Boards(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.home = tmp_path / str(next(runs))
            monkeypatch.setenv("CROKINOLE_HOME", str(self.home))
            self.boards = {}  # name: (title, posts)
            self.presets = {}  # name: the name of the board that it follows, or else its number of posts
            self.copied = None  # the title and posts of the board in the COPIES and the last New game

        @initialize()
        def have_one_board_in_use(self):
            self.add("Ours", 4)
            self.save_copies_of("ours")

        def save_copies_of(self, board):
            for path, text in COPIES.items():
                table = tomli.loads(text) | {"board": board}
                write(self.home / path, standalone_text(table, "Sunday", registry))
            rules = find_preset("sunday", registry)
            keep_plan(LastPlan("sunday", rules, rules, 2))
            self.copied = self.boards[board]

        @precondition(lambda self: self.boards)
        @rule(data=st.data())
        def save_everything_on_one(self, data):
            self.save_copies_of(self.pick(data))

        def pick(self, data):
            return data.draw(st.sampled_from(sorted(self.boards)))

        @rule(title=TITLES, posts=POSTS)
        def add(self, title, posts):
            name = save_board({"title": title, "post_count": posts}, registry)
            assert name not in self.boards
            self.boards[name] = title, posts

        @rule(title=TITLES, posts=POSTS)
        def open(self, title, posts):
            sent = write(tmp_path / "ours.toml", f'title = "{title}"\npost_count = {posts}')
            (opened,) = open_file(sent, registry)
            had_it = any((has.split()[0], its) == (title, posts) for has, its in self.boards.values())
            assert opened.is_new != had_it == (opened.name in self.boards)
            if opened.is_new:
                assert opened.title not in [has for has, _ in self.boards.values()]
                self.boards[opened.name] = opened.title, posts

        @precondition(lambda self: self.boards)
        @rule(data=st.data())
        def write_a_preset_that_names_one(self, data):
            name, board = f"p{len(self.presets)}", self.pick(data)
            write(self.home / "presets" / f"{name}.toml", f'board = "{board}"\ngame = "classic"')
            self.presets[name] = board

        @precondition(lambda self: self.boards)
        @rule(data=st.data(), title=TITLES, posts=POSTS)
        def change(self, data, title, posts):
            change_board(
                own_boards()[name := self.pick(data)], {"title": title, "post_count": posts}, registry
            )
            if self.boards[name] == self.copied and list(self.boards.values()).count(self.copied) == 1:
                self.copied = title, posts
            self.boards[name] = title, posts

        @precondition(lambda self: self.boards)
        @rule(data=st.data())
        def delete(self, data):
            delete_board(own_boards()[name := self.pick(data)])
            _, posts = self.boards.pop(name)
            self.presets = {preset: posts if on == name else on for preset, on in self.presets.items()}

        @invariant()
        def the_files_agree(self):
            found = {name: find_board(name, registry).board for name in own_boards()}
            assert {name: (board.title, board.post_count) for name, board in found.items()} == self.boards
            for preset, on in self.presets.items():
                posts = self.boards[on][1] if on in self.boards else on
                assert find_preset(preset, registry).board.post_count == posts
            copies = [split_rules(read_toml(self.home / path), registry)[0] for path in COPIES]
            for rules in (*copies, last_plan().preset, last_plan().as_listed):
                assert (rules.board.title, rules.board.post_count) == self.copied

    quick = settings(max_examples=5, stateful_step_count=12, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Boards, settings=quick)


def test_a_deleted_board_is_written_into_the_preset_that_named_it(home, registry):
    board = write(home / "boards" / "grandpas.toml", BOARD)
    texts = {
        "plain": 'board = "Grandpas"\r\n# Sundays\r\ngame = "classic"\r\n[options]\r\ntarget = 35\r\n',
        "changed": '# Sundays\ngame = "classic"\n[board]\nname = "grandpas"\npost_count = 0\n'
        '[physics]\nspeed = "dry"',
    }
    paths = [write(home / "presets" / f"{name}.toml", text) for name, text in texts.items()]
    before = [find_preset(name, registry) for name in texts]
    delete_board(board)
    assert [find_preset(name, registry) for name in texts] == before
    assert all("# Sundays" in path.read_text("utf-8") for path in paths)


def test_a_position_that_the_changed_board_would_spoil_keeps_the_old_one(home, registry):
    board = write(home / "boards" / "bare.toml", "# In the attic\npost_count = 0")
    x, y = find_board("tournament", registry).board.posts[0]
    text = f'game = "classic"\nboard = "bare"\n[[discs]]\nside = 1\nx = {x}\ny = {y}'
    on_a_post = write(home / "setups" / "a.toml", text)
    change_board(board, {"title": "Bare no more", "post_count": 8}, registry)
    assert read_setup(on_a_post, registry).preset.board.post_count == 0
    assert read_toml(board) == {"title": "Bare no more", "post_count": 8, "format": 1}
    assert "# In the attic" in board.read_text("utf-8")


def test_a_preset_keeps_the_board_as_it_was_last_edited(home, registry):
    board = write(home / "boards" / "grandpas.toml", BOARD)
    rules = on_board(find_preset("classic", registry), "grandpas", registry)
    save_preset(replace(rules, title="Sunday"), registry)
    save_preset(replace(with_value(rules, "physics", "friction", 0.07), title="Slick"), registry)
    save_preset(replace(rules, title="Dare", summary=to_beat_summary("100")), registry)
    plan, listed = Plan(registry), {listing.name: listing for listing in listings(registry)}
    plan.open(listed["sunday"])
    plan.change("classic", "target", 35)
    plan.open(listed["slick"])
    table = {"title": "Oma's table", "post_count": 0, "physics": {"friction": 0.12}}
    plan.change_all_rules(change_board(board, table, registry).applied_to)
    delete_board(board)
    found = [find_preset(name, registry) for name in ("sunday", "slick", "dare")]
    assert [(one.board.title, one.board.post_count, one.physics.friction) for one in found] == [
        ("Oma's table", 0, 0.12),
        ("Oma's table", 0, 0.07),
        ("Grandpa", 4, 0.1),
    ]
    assert plan.rules == plan.as_listed == found[1]
    plan.open(listed["sunday"])
    assert (plan.rules.board, plan.value("classic", "target")) == (found[0].board, 35)


def test_a_saved_position_that_the_change_would_spoil_keeps_its_copy(home, registry):
    board = write(home / "boards" / "bare.toml", "post_count = 0")
    x, y = find_board("tournament", registry).board.posts[0]
    table = {"game": "classic", "board": "bare", "discs": [{"side": 1, "x": x, "y": y}]}
    on_a_post = write(home / "setups" / "a.toml", standalone_text(table, "A", registry))
    change_board(board, {"post_count": 8}, registry)
    assert read_setup(on_a_post, registry).preset.board.post_count == 0
