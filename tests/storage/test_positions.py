"""Saved positions and their names."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from crokinole.errors import BadInput
from crokinole.exercises.editing import Editor
from crokinole.exercises.setup import read_setup
from crokinole.exercises.setup_writing import essentials
from crokinole.files.folders import delete_file
from crokinole.files.toml import read_toml
from crokinole.sharing.opening import open_file
from crokinole.sharing.packing import position_file
from crokinole.sharing.sending import write_shared
from crokinole.storage.positions import free_name, rename_position, save_position, saved_positions
from exercises.positions import typed

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAMES = [
    "Two left",
    "two  LEFT",
    "../../up",
    "C:\\a",
    "con",
    ".",
    "?",
    "é",
    "e\u0301",
    "\"'\n[x]",
    "",
    "x" * 81,
]


def test_a_name_is_never_a_path_and_never_replaces(home, registry):
    setup = typed(registry, "")
    paths = [save_position(setup, name, registry) for name in ("../../up", "up", "?", "!")]
    assert {path.parent for path in paths} == {home / "setups"}
    assert sorted(saved.name for saved in saved_positions()) == ["!", "../../up", "?", "up"]
    with pytest.raises(BadInput, match="called “UP” already"):
        save_position(setup, "UP", registry)
    assert free_name("Up") == "Up (2)"
    assert save_position(setup, "UP", registry, replaces=True) == paths[1]
    assert sorted(saved.name for saved in saved_positions()) == ["!", "../../up", "?", "UP"]


def test_an_old_file_is_renamed_with_its_comments_and_its_date(home, registry):
    (home / "setups").mkdir(parents=True)
    path = home / "setups" / "Old.TOML"
    path.write_bytes(b'\xef\xbb\xbf# mine\r\ngame = "classic"\r\n[[shots]]\r\nspeed = 1\r\n')
    (before,) = saved_positions()
    assert before.name == "Old"
    rename_position(path, "New")
    assert (saved_positions(), read_setup(path, registry).preset.title) == ([before], "New")
    assert "# mine" in path.read_text("utf-8")


def test_the_stored_whole_positions_mean_what_they_did(registry):
    editor, folder = Editor(registry), FIXTURES / "setups-2"
    doubles = editor.standing(read_setup(folder / "doubles.toml", registry))
    assert (doubles.to_shoot, *doubles[2:]) == ("west", (1, 2), (2, 3), "west", (35, 60))
    zombies = read_setup(folder / "zombies.toml", registry).state
    assert (zombies.notes["phase"], zombies.notes["wave"], len(zombies.discs)) == ("defend", 2, 16)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["doubles.toml", "zombies.toml"])
def test_a_whole_position_reaches_a_friend_as_a_file_without_anybodys_form(name, home, registry):
    original = read_setup(path := FIXTURES / "setups-2" / name, registry)
    (opened,) = open_file(write_shared(position_file(read_toml(path), "", registry)), registry)
    sent = read_setup(home / "setups" / f"{opened.name}.toml", registry)
    assert essentials(sent.state) == essentials(original.state)
    assert sent.players == {seat: player for seat, player in original.players.items() if player.form is None}


def test_a_file_with_only_the_standing_is_a_position(tmp_path, registry):
    (tmp_path / "a.toml").write_text('game = "classic"\nplayers = 2\ndiscs_left = 2')
    assert open_file(tmp_path / "a.toml", registry)[0].kind == "position"


@pytest.mark.slow
def test_any_order_of_saving_renaming_and_deleting_loses_nothing(tmp_path, registry, monkeypatch):
    runs, setups = count(), [typed(registry, f"twenties = [{number}, 0]") for number in range(4)]
    a_name, a_place = st.sampled_from(NAMES), st.integers(0, 9)

    class Positions(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.home = tmp_path / str(next(runs))
            monkeypatch.setenv("CROKINOLE_HOME", str(self.home))
            self.files = {}  # path: its name and its 20s, or None for those if it is damaged

        def is_free(self, name, own=None):
            def key(text):
                return text.replace("e\u0301", "é").lower().split()

            taken = [key(other) for path, (other, _) in self.files.items() if path != own]
            return 0 < len(name) <= 80 and key(name) not in taken

        def pick(self, place):
            return list(self.files)[place % len(self.files)]

        @rule(name=a_name, twenties=st.integers(0, 3))
        def save(self, name, twenties):
            if not self.is_free(name):
                with pytest.raises(BadInput):
                    save_position(setups[twenties], name, registry)
                return
            path = save_position(setups[twenties], name, registry)
            assert path not in self.files
            self.files[path] = " ".join(name.split()), twenties

        @precondition(lambda self: self.files)
        @rule(place=a_place, name=a_name)
        def rename(self, place, name):
            path = self.pick(place)
            if self.files[path][1] is None or not self.is_free(name, path):
                with pytest.raises(BadInput):
                    rename_position(path, name)
                return
            rename_position(path, name)
            self.files[path] = " ".join(name.split()), self.files[path][1]

        @precondition(lambda self: self.files)
        @rule(place=a_place)
        def delete(self, place):
            delete_file(path := self.pick(place))
            del self.files[path]

        @precondition(lambda self: self.files)
        @rule(place=a_place)
        def damage(self, place):
            (path := self.pick(place)).write_text("title = ")
            self.files[path] = path.stem, None

        @invariant()
        def the_folder_is_the_models(self):
            assert {it.path: it.name for it in saved_positions()} == {
                path: it[0] for path, it in self.files.items()
            }

        def teardown(self):
            for path, (_, twenties) in self.files.items():
                assert twenties is None or len(read_setup(path, registry).state.discs) == twenties
            shutil.rmtree(self.home, ignore_errors=True)

    quick = settings(max_examples=8, stateful_step_count=12, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(Positions, settings=quick)
