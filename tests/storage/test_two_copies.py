"""With two copies of the game open, each stored file takes only the change that was made, under its lock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from catalogue.kit import files, folder
from crokinole.app.preferences import Preferences
from crokinole.catalogue.boards import board_listings, save_board
from crokinole.catalogue.library import find_preset, rename_preset, save_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.setup import setup_from
from crokinole.files import locks
from crokinole.files.locks import locked
from crokinole.install.installing import install
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act, new_night
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.record import Player, Result, now
from crokinole.storage import nights
from crokinole.storage.bests import all_bests, keep_result
from crokinole.storage.drill_history import Run, keep_run, runs_of
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.last_plan import LastPlan, keep_plan, last_plan
from crokinole.storage.people import People
from crokinole.storage.practice import keep_position, load_position
from crokinole.storage.progress import mark_solved, solved
from crokinole.storage.settings import Settings, load_settings


def open_copy():
    """Return the preferences of a copy of the game that is opened now. Any warning fails the test."""

    def warn(warning):
        assert not warning

    return Preferences(load_settings()[0], lambda before: None, warn)


CHANGES = st.one_of(
    st.tuples(st.just("volume"), st.sampled_from([10, 80])),
    st.tuples(st.just("mute"), st.booleans()),
    st.tuples(st.just("south_name"), st.sampled_from(["", "Ann"])),
)


def test_settings_hold_the_last_change_that_any_copy_made_to_each(tmp_path_factory, monkeypatch):
    class Copies(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            monkeypatch.setenv("CROKINOLE_HOME", str(tmp_path_factory.mktemp("home")))
            self.copies, self.values, self.keys = [open_copy(), open_copy()], {}, {}

        @rule(copy=st.integers(0, 1), change=CHANGES)
        def change_a_setting(self, copy, change):
            name, value = change
            if getattr(self.copies[copy].settings, name) != value:
                self.values[name] = value
            self.copies[copy].change(**{name: value})

        @rule(copy=st.integers(0, 1), binding=st.sampled_from([("shoot", "b"), ("undo", "j")]))
        def move_a_key_or_put_it_back(self, copy, binding):
            (action, key), keys = binding, dict(self.copies[copy].settings.keys)
            if keys.pop(action, None):
                self.keys.pop(action, None)
            else:
                keys[action] = self.keys[action] = key
            self.copies[copy].change(keys=keys)

        @rule(copy=st.integers(0, 1))
        def restart(self, copy):
            self.copies[copy] = open_copy()

        @invariant()
        def the_file_has_every_change(self):
            assert load_settings() == (Settings(keys=self.keys, **self.values), "")

    quick = settings(
        max_examples=12,
        stateful_step_count=10,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Copies, settings=quick)


def test_a_change_that_could_not_be_saved_is_saved_with_the_next(home, monkeypatch):
    monkeypatch.setattr("crokinole.files.locks._LOCK_TIMEOUT", 0.01)
    warnings = []
    copy = Preferences(Settings(), lambda before: None, warnings.append)
    with locked(home):
        copy.change(volume=5)
        copy.choose("south", "Ann", hand="easy")
    assert ["another copy" in warning for warning in warnings] == [True, True]
    copy.change(mute=True)
    copy.choose("south", "Bob", hand="exact")
    assert load_settings()[0] == Settings(volume=5, mute=True)
    assert [open_copy().player("south", name).hand for name in ("Ann", "Bob")] == ["easy", "exact"]


def test_people_keep_what_each_copy_chose_for_them():
    one, other = open_copy(), open_copy()
    one.choose("south", "Ann", hand="easy")
    other.seat_person("south", "Ann")  # a newcomer, as far as this copy knows
    other.choose("south", "Ann", aids="path")
    player = open_copy().player("south")
    assert (player.name, player.hand, player.aids) == ("Ann", "easy", "path")


def test_a_renaming_does_not_overwrite_a_person_whom_another_copy_has_added():
    one, other = People(), People()
    one.choose("Ann", "", hand="easy")
    other.choose("Bob", "", hand="exact")
    with pytest.raises(BadInput, match="called Bob already"):
        one.rename("Ann", "Bob")
    assert People().player("Bob", "", Settings()).hand == "exact"


def test_the_last_set_up_changes_only_the_seats_that_were_played():
    everyone = dict.fromkeys(("south", "west", "north", "east"), "novice")
    keep_plan(
        LastPlan(seats=4, levels=everyone | {"west": "expert"}, claims={"west": "keys", "east": "mouse"})
    )
    keep_plan(LastPlan(seats=2, levels=everyone | {"north": "club"}, claims={"south": "mouse"}))
    assert last_plan().levels == everyone | {"west": "expert", "north": "club"}
    assert last_plan().claims == {"west": "keys", "south": "mouse"}


def test_a_practice_position_that_cannot_be_opened_is_set_aside(home, registry):
    folder(home, {"practice.toml": "game = 'a-plugin-that-is-off'"})
    keep_position(setup_from({"game": "classic"}, registry), registry)
    assert load_position(registry).preset.game == "classic"
    assert "a-plugin-that-is-off" in (home / "practice.toml.old").read_text()


@pytest.fixture
def kinds(registry, played, tmp_path):
    """Return each stored kind's folder, what makes change number N, and what counts the changes kept."""
    classic = find_preset("classic", registry)
    entrants = tuple(Entrant((Player(name=name),)) for name in "ABC")
    night = new_night(Programme(title="Night", preset=classic, seed=1), entrants)
    names = ("volume", "flick_sensitivity")

    def settings_change(number, copy):
        copy.change(**{names[number]: 2})

    def result(number, _):
        enter = partial(Organiser.enter, key=Evening(night).due[number].key, result=Result((6, 2), (0, 0), 0))
        nights.change_night(night, partial(act, change=enter))

    def preset(number, _):
        save_preset(
            replace(classic, title="Ours", options={**classic.options, "target": 10 + number}), registry
        )

    def best(number, _):
        keep_result(played("zombies", ("nights=1", "waves=1", "challenge=1N"), seats=1, seed=number))

    def plugin(number, _):
        install(folder(tmp_path / str(number), files(name=f"mine{number}")))

    return {
        "settings": (
            ".",
            settings_change,
            lambda: sum(getattr(load_settings()[0], name) == 2 for name in names),
        ),
        "people": (
            ".",
            lambda number, copy: copy.choose("", f"Player {number}"),
            lambda: len(People().names()),
        ),
        "progress": (".", lambda number, _: mark_solved(f"lesson {number}"), lambda: len(solved())),
        "drills": (
            ".",
            lambda number, _: keep_run(Run("doubles", "", now(), "real", "line", (True,))),
            lambda: len(runs_of(Player(hand="real"), People())),
        ),
        "best results": (".", best, lambda: sum(len(table.bests) for table in all_bests()[0])),
        "games": ("games", lambda number, _: GameFile().save(played(seed=number)), lambda: len(past_games())),
        "nights": (
            "nights",
            result,
            lambda: sum(len(Evening(it).results) for it in nights.saved_nights()[0]),
        ),
        "presets": ("presets", preset, lambda: len(list(Path(tmp_path, "home").glob("presets/*.toml")))),
        "boards": (
            "boards",
            lambda number, _: save_board({"title": "Ours", "post_count": 4 * number}, registry),
            lambda: sum(name.startswith("ours") for name in board_listings(registry)),
        ),
        "plugins": (
            "plugins",
            plugin,
            lambda: len(list(Path(tmp_path, "home").glob("plugins/*/plugin.json"))),
        ),
    }


KINDS = (
    "settings",
    "people",
    "progress",
    "drills",
    "best results",
    "games",
    "nights",
    "presets",
    "boards",
    "plugins",
)


@pytest.mark.parametrize("kind", KINDS)
def test_two_copies_wait_for_the_lock_and_both_their_changes_are_kept(kind, kinds, home, monkeypatch):
    where, change, count_kept = kinds[kind]
    waiting, acquire = threading.Semaphore(0), locks.acquire

    def noting_the_wait(path, *rest):
        if path.name == ".lock":
            waiting.release()
        return acquire(path, *rest)

    monkeypatch.setattr(locks, "_LOCK_TIMEOUT", 60)
    copies = [open_copy(), open_copy()]
    with ThreadPoolExecutor(2) as pool:
        with locked(home / where):
            monkeypatch.setattr(locks, "acquire", noting_the_wait)
            changes = [pool.submit(change, number, copy) for number, copy in enumerate(copies)]
            assert all(waiting.acquire(timeout=60) for _ in copies)
            assert not any(future.done() for future in changes)
        for future in changes:
            future.result()
    assert count_kept() == 2


def test_the_files_that_hold_one_thing_are_not_written_while_another_copy_holds_their_lock(
    home, registry, monkeypatch
):
    monkeypatch.setattr(locks, "_LOCK_TIMEOUT", 0.01)
    path = save_preset(replace(find_preset("classic", registry), title="Ours"), registry)
    with locked(home), locked(path.parent):
        keep_plan(LastPlan(seats=2))
        for change in (
            lambda: keep_position(setup_from({"game": "classic"}, registry), registry),
            lambda: rename_preset(path, "Theirs"),
        ):
            with pytest.raises(BadInput, match="another copy"):
                change()
    assert (last_plan(), load_position(registry), find_preset("ours", PluginRegistry()).title) == (
        LastPlan(),
        None,
        "Ours",
    )
