"""Sending a shot, from a replay and from a game."""

import errno
import os

import pytest
from PIL import Image

from app.playing import (
    assert_readable,
    at_the_table,
    choose_settings,
    in_a_game,
    last_shot,
    play_until,
    shoot_by_keys,
    until_my_shot,
)
from cli.running import SHORT_GAME, reports
from crokinole.app.clips import filming
from crokinole.app.menus import send_page
from crokinole.exercises.setup import setup_from
from crokinole.sharing.shot_line import table_in
from crokinole.storage.records import read_record

pytestmark = [pytest.mark.usefixtures("display"), pytest.mark.slow]


@pytest.fixture(autouse=True)
def _small_and_quick(monkeypatch):
    choose_settings()
    monkeypatch.setattr(filming, "CLIP_SIZE", (160, 120))
    monkeypatch.setattr(filming, "PICTURE_SIZE", (200, 150))


@pytest.fixture
def record(tmp_path):
    reports("simulate", *SHORT_GAME, "--seed", 1, "--out", tmp_path / "game.json")
    return read_record(tmp_path / "game.json")


def saved(downloads):
    return sorted(path.name for path in downloads.glob("*"))


def test_a_replay_sends_the_shot_on_show_and_never_overwrites(record, downloads):
    with at_the_table(lambda routes: routes.replay(record), (640, 480)) as driver:
        replay = driver.screen
        driver.key("space", "Right", "Right")
        assert "Shot 3 of 16" in driver.text
        name = replay.stage.banner.detail
        driver.click("Send")
        assert f"Shot 3 of 16 · {name}" in driver.text
        assert driver.screen.subject.entry is record.entries[2]
        assert_readable(driver)
        stem = f"crokinole-shot-3-by-{name.lower()}"
        downloads.mkdir()
        (downloads / f"{stem}.gif").write_text("mine")
        driver.click("Save a clip")
        driver.wait_for("Ready to send")
        assert f"{stem}-2.gif" in driver.text
        assert "Open in the main menu" not in driver.text.replace("\n", " ")
        driver.key("Escape", "Down", "Return")
        driver.wait_for(f"{stem}.png")
        assert saved(downloads) == [f"{stem}-2.gif", f"{stem}.gif", f"{stem}.png"]
        assert (downloads / f"{stem}.gif").read_text() == "mine"
        with (
            Image.open(downloads / f"{stem}-2.gif") as clip,
            Image.open(downloads / f"{stem}.png") as picture,
        ):
            assert (clip.size, picture.size) == ((160, 120), (200, 150))
            assert clip.n_frames > 10
            assert len(picture.getcolors(1 << 24)) > 1000
        driver.key("Escape", "Escape")
        assert driver.app.context.table_owner is replay.stage
        # The round's count comes after its eighth shot, which is then still the one on show.
        driver.key(*["Right"] * 5, "space")
        driver.wait_for("Round 1 is over")
        driver.key("g")
        assert driver.screen.subject.entry is record.entries[7]


def test_a_cancelled_clip_and_a_full_disk_leave_nothing(record, downloads, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with at_the_table(
        lambda routes: routes.send_shot(record.preset, record.start, record.entries[0])
    ) as driver:
        engine = driver.app.window.get_engine()
        assert "Earlier" not in driver.text
        outputs = engine.get_num_windows()
        driver.click("Save a clip")
        driver.frames(3)
        assert "Making the clip…" in driver.text
        driver.click("Cancel")
        assert "Nothing was saved." in driver.text
        assert engine.get_num_windows() == outputs
        monkeypatch.setattr(os, "fsync", no_space)
        driver.click("Save a picture")
        driver.wait_for("No space left on device")
        assert "Save a picture" in driver.text
        assert (saved(downloads), engine.get_num_windows()) == ([], outputs)


def test_a_game_sends_a_persons_shot_or_any_other_in_play_and_at_its_end(monkeypatch):
    copied = []
    monkeypatch.setattr(send_page, "copy", copied.append)
    with in_a_game("tournament", "human,novice", "discs_per_side=2", "target=1") as driver:
        screen = driver.screen
        play_until(driver, lambda: len(screen.game.record.entries) >= 2, lambda seat: shoot_by_keys)
        until_my_shot(driver)
        shots, last = screen.game.record.entries, last_shot(driver)
        driver.key("Escape")
        driver.click("Send a shot")
        assert (driver.screen.subject.entry, last.outcome.seat) == (shots[-2], "north")
        driver.click("Later")
        assert driver.screen.subject.entry is last
        driver.click("Later")
        assert "This is the last shot." in driver.text
        driver.click("Earlier")
        assert driver.screen.subject.entry is shots[-2]
        driver.click("Copy as text")
        (line,) = copied
        sent = setup_from(table_in(line), driver.app.plugins.registry).shooter
        assert sent.seat == shots[-2].outcome.seat
        assert sent.shot.speed == pytest.approx(shots[-2].outcome.shot.speed, abs=0.01)
        assert "Copied." in driver.text
        driver.key("Escape")
        play_until(driver, lambda: driver.screen is not screen, lambda seat: shoot_by_keys)
        driver.click("Send a shot")
        assert driver.screen.subject.shot.seat == "south"
        driver.click("Back")
        assert_readable(driver)
        driver.click("Your own puzzles")
        driver.wait_for("Puzzles from your games")
        driver.click("Back")
        assert driver.app.context.table_owner is screen.stage
