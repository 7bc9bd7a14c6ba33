"""Boards are added, opened, changed, renamed and deleted, and what uses them goes on working."""

from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from crokinole.catalogue.boards import find_board, own_boards, save_board
from crokinole.catalogue.library import find_preset
from crokinole.exercises.setup import read_setup
from crokinole.files.toml import read_toml
from crokinole.sharing.opening import open_file
from crokinole.storage.own_boards import change_board, delete_board
from sharing.kit import BOARD, write

TITLES = st.sampled_from(["Ours", "Theirs"])
POSTS = st.sampled_from([0, 4, 8])


def test_any_order_of_changes_keeps_every_board_and_preset(tmp_path, registry, monkeypatch):
    runs = count()

    class Boards(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.home = tmp_path / str(next(runs))
            monkeypatch.setenv("CROKINOLE_HOME", str(self.home))
            self.boards = {}  # name: (title, posts)
            self.presets = {}  # name: the name of the board that it follows, or else its number of posts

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
