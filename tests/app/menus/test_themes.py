import pytest

from app.driver import driven
from app.playing import assert_readable, at_the_table, choose_settings, in_a_game
from crokinole.app.router import Router
from crokinole.storage.settings import load_settings
from crokinole.themes.library import install_theme, theme_names
from crokinole.themes.reading import read_undecoded
from themes.making import EXAMPLES, fatal_jpeg, phone_photo, theme_at, wav

pytestmark = pytest.mark.usefixtures("display")


def test_a_card_puts_its_theme_on_the_table_at_once_and_for_next_time(tmp_path):
    install_theme(theme_at(tmp_path / "dusk"))
    choose_settings()
    with at_the_table(Router.settings) as driver:
        driver.click("Theme…")
        driver.click("Dusk")
        assert (driver.app.table.shown_theme.title, load_settings()[0].theme) == ("Dusk", "dusk")
        assert "Change" not in driver.text.splitlines()
        driver.key("Left", "Return")
        assert (driver.app.table.theme, load_settings()[0].theme) == (None, "")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1280, 720), (640, 480)])
def test_a_photo_becomes_a_theme_that_is_named_changed_shared_and_deleted(
    tmp_path, downloads, monkeypatch, size
):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    (tmp_path / "cat.JPG").write_bytes(phone_photo(6))
    (tmp_path / "dog.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    choose_settings()
    with at_the_table(Router.themes, size) as driver:
        driver.click("Your own picture")
        driver.click("dog.HEIC")
        driver.wait_for("export it as JPEG or PNG")
        assert theme_names() == []
        driver.click("Choose another")
        driver.click("cat.JPG")
        driver.wait_for("Your theme")
        assert driver.app.table.shown_theme.board
        driver.click("Picture board")
        driver.key("ctrl+a")
        driver.type("Tigger")
        driver.click("as it comes")
        assert_readable(driver)
        driver.click("Done")
        theme = driver.app.table.shown_theme
        assert (theme.title, theme.table_wood) == ("Tigger", "maple")
        assert_readable(driver)
        driver.click("Share")
        assert read_undecoded(downloads / "tigger.theme.zip").files == theme.files
        driver.click("Done")
        driver.click("Delete")
        driver.click("Delete it")
        assert (theme_names(), driver.app.table.theme, load_settings()[0].theme) == ([], None, "")
        assert (tmp_path / "cat.JPG").read_bytes() == phone_photo(6)


@pytest.mark.slow
def test_a_broken_theme_is_named_at_launch_and_can_be_deleted(home):
    theme_at(home / "themes" / "sunset", 'title = "A"\nboard = "a.jpg"', {"a.jpg": fatal_jpeg()})
    choose_settings(theme="sunset")
    with driven(Router.home) as driver:
        driver.wait_for("The theme sunset cannot be used, so the table has its plain look. a.jpg:")
        assert driver.app.table.theme is None
        driver.app.display.push(driver.routes.themes())
        driver.app.display.dismiss_notice()
        driver.frames(2)
        driver.click("cannot be used")
        driver.click("Delete it")
        assert (theme_names(), load_settings()[0].theme) == ([], "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "holds"), [("classic", "human,human", True), ("zombies", "human", False)]
)
def test_a_theme_is_heard_in_every_game_that_has_no_look_of_its_own(tmp_path, game, seats, holds):
    install_theme(theme_at(tmp_path / "a", 'title = "A"\n[sounds]\nfoul = "a.wav"', {"a.wav": wav(3)}))
    choose_settings(theme="a")
    with in_a_game(game, seats) as driver:
        seconds = {name: driver.app.sounds._start(name, 1).length() for name in ("foul", "win")}
        assert (seconds["foul"] == pytest.approx(3)) == holds
        assert 1 < seconds["win"] < 2  # the game's own
        driver.app.display.push(driver.routes.themes())
        driver.frames(2)
        assert ("keeps its own look" in driver.text) != holds


@pytest.mark.slow
def test_every_sound_of_the_examples_plays():
    choose_settings()
    with driven(Router.home) as driver:
        for name in ("frozen-pond", "starry-night"):
            theme = install_theme(EXAMPLES / name).theme
            driver.app.preferences.choose_theme(name)
            for sound, file in theme.sounds.items():
                seconds = (len(theme.files[file]) - 44) / 2 / 22_050
                assert driver.app.sounds._start(sound, 1).length() == pytest.approx(seconds, abs=0.001)
