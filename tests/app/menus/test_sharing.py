"""Share and Open, worked in a real window."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import assert_readable, at_the_table, choose_settings, on_screen
from crokinole.app.menus.disc_colour_rows import with_disc_colour
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.router import Router
from crokinole.board import BOARD as STANDARD
from crokinole.catalogue.boards import find_board, own_boards
from crokinole.catalogue.library import find_preset
from crokinole.exercises.setup import read_setup
from crokinole.files.toml import read_toml
from crokinole.rules.board_checks import board_fault
from crokinole.rules.colours import COLOURS
from crokinole.sharing.opening import open_file
from crokinole.sharing.packing import game_file
from crokinole.storage.last_plan import last_plan
from crokinole.storage.records import read_record
from sharing.kit import BOARD, DRILL, PLUGIN, POSITION, RULES, THEME, at_home, write, zipped
from themes.making import png

pytestmark = pytest.mark.usefixtures("display")

GAME = Path(__file__).parents[2] / "fixtures" / "format-3" / "games" / "zombies.json.gz"


@pytest.fixture(autouse=True)
def _quick_settings():
    choose_settings()


def click_through(driver, *labels):
    for label in labels:
        driver.click(label)
        assert_readable(driver)


def retype(driver, label, text):
    driver.click(label)
    driver.key("ctrl+a")
    driver.type(text)
    driver.key("Down")


@pytest.mark.slow
def test_a_board_is_edited_shared_and_played_in_another_home(tmp_path, home, registry):
    write(home / "boards" / "grandpas.toml", BOARD)
    with driven(Router.home) as driver:
        click_through(driver, "New game", "Classic", "Board:", "Grandpa", "Board:", "Edit or share")
        retype(driver, "Title", "Attic")
        driver.click("Round")
        driver.frames(2)
        assert driver.app.table.board.rail == "round"
        assert find_board("grandpas", registry).board.rail == "octagon"
        driver.click("Share")
        assert {"attic.board.toml", "This file is now in your Downloads folder:"} <= set(
            driver.text.splitlines()
        )
        click_through(driver, "Done", "Save", "Back")
        assert "Board: Attic" in driver.text
        click_through(driver, "Board:", "Edit or share", "Delete…", "Delete")
        assert {"✓ Attic", "Keep this board"} <= set(driver.text.splitlines())
        click_through(driver, "Back", "Start")
        assert (own_boards(), driver.screen.game.state.board.title) == ({}, "Attic")
        assert last_plan().preset.board.rail == "round"
    with at_home(tmp_path / "friend"), driven(Router.home) as driver:
        click_through(driver, "Open", "attic.board.toml", "Play on it")
        assert "Cutthroat" in driver.text
        assert find_preset("classic", registry).summary[:20] in driver.text
        driver.click("Start")
        rules = driver.screen.game.record.preset
        assert (rules.board.title, rules.board.post_count, rules.physics.friction) == ("Attic", 4, 0.1)


@pytest.mark.slow
def test_each_thing_in_a_zip_has_its_next_step_and_its_share(downloads):
    things = {"a.toml": RULES, "b.toml": DRILL, "c.toml": POSITION, "d.gz": GAME.read_bytes()}
    zipped(downloads / "Archive.zip", things | {"e/theme.toml": THEME})
    with driven(Router.home) as driver:
        click_through(driver, "Open", "Archive.zip")
        page = driver.screen
        for label, screen in {"Doubles two": "Drill", "Tricky": "Practice", "Watch": "Replay"}.items():
            driver.click(label)
            assert type(driver.screen).__name__ == f"{screen}Screen"
            assert "Play on from here" not in [tool.label for tool in driver.screen.hidden_tools()]
            driver.app.display.pop()
            driver.frames(2)
        assert driver.screen is page
        driver.click("Use it")
        assert driver.app.preferences.theme.title == "Cherry"
        click_through(driver, "Kitchen", "House rules", "Share")
        assert read_toml(downloads / "kitchen.rules.toml")["options"]["target"] == 35
        driver.app.display.home()
        driver.frames(2)
        assert "Continue" not in driver.text
        click_through(driver, "More", "Past games", "From friends")
        driver.wait_for("Share")
        click_through(driver, "Share", "Done", "Delete…", "Delete")
        assert "Share" not in driver.text
        driver.app.display.go(driver.routes.drills())
        driver.key("Up", "Up", "Right", "Return")
        assert "doubles-two.drill.toml" in driver.text
    assert len(list(downloads.glob("*.json.gz"))) == 1


@pytest.mark.slow
def test_a_missing_plugin_is_offered_and_then_the_file_opens(downloads):
    write(downloads / "flock.toml", 'title = "Our flock"\ngame = "shepherd"')
    zipped(downloads / "code.zip", PLUGIN)
    with driven(Router.home) as driver:
        click_through(driver, "Open", "code.zip")
        assert isinstance(driver.screen, InstallPage)
        click_through(driver, "Cancel", "Open", "flock.toml")
        assert "It needs the variant Shepherd" in driver.text
        click_through(driver, "Get Shepherd", "Install")
        driver.wait_for("Our flock")
        click_through(driver, "Our flock", "Start")
        assert driver.screen.game.record.preset.game == "shepherd"


def test_the_new_pieces_are_set_out_kept_and_shared(home, downloads, registry):
    def click_at(x, y):
        driver.move(*on_screen(driver, x, y))
        driver.xdotool("click", 1)

    with at_the_table(lambda routes: routes.practice()) as driver:
        driver.key("Tab")
        click_through(driver, "Neutral", "Size:")
        click_at(0, 150)
        driver.click("Post")
        click_at(-150, 0)
        click_at(150, 0)
        driver.xdotool("mousedown", 1)
        driver.move(*on_screen(driver, 200, 0))
        driver.move(*on_screen(driver, 0, 150))  # where the disc leaves no room
        driver.xdotool("mouseup", 1)
        click_through(driver, "Save", "Save", "Share", "Done", "Saved positions")
        assert "1 disc" in driver.text
        driver.app.display.home()
    for path in (
        home / "practice.toml",
        *home.glob("setups/*.toml"),
        downloads / "practice-position.position.toml",
    ):
        state = read_setup(path, registry).state
        assert [(disc.neutral, disc.radius, disc.mass) for disc in state.discs_at("board")] == [(True, 21, 2)]
        assert [x for x, _ in state.posts] == pytest.approx([-150, 200], abs=2)


def test_no_pick_of_a_disc_colour_makes_two_sides_alike():
    assert with_disc_colour(STANDARD, 0, "blue") == ["blue", "red", "green", "black"]
    for side in range(4):
        for colour in COLOURS:
            colours = with_disc_colour(replace(STANDARD, disc_colours=("#f0a0c0",)), side, colour)
            assert (colours[side], board_fault(replace(STANDARD, disc_colours=tuple(colours)))) == (
                colour,
                "",
            )


@pytest.mark.slow
def test_esc_loses_no_board_and_a_friends_board_can_be_kept(downloads, registry):
    write(downloads / "a.toml", f'{RULES}[board]\ntitle = "Shed"\npost_count = 4\n[physics]\nfriction = 0.1')
    with driven(Router.home) as driver:
        click_through(driver, "Open", "a.toml", "Kitchen", "Board:", "Keep this board", "Edit or share")
        board, physics, _ = find_board("shed", registry)
        assert (board.post_count, physics.friction) == (4, 0.1)
        driver.key("Escape")
        assert "✓ Shed" in driver.text
        driver.click("Edit or share")
        retype(driver, "Title", "Barn")
        driver.click("First side")
        driver.key("Left")
        driver.screen._set_value("hole_radius", 20)
        driver.frames(2)
        assert driver.app.table.board.disc_colours[0] == "brown"
        assert driver.app.table.board.hole_radius == STANDARD.hole_radius  # a new size compiles every shader
        driver.key("Escape")
        assert "Save this board?" in driver.text
        driver.key("Escape", "Escape")
        click_through(driver, "Save", "Edit or share")
        retype(driver, "Title", "Oops")
        click_through(driver, "Back", "Throw it away")
        board = find_preset("a", registry).board
        assert (board.title, board.hole_radius, board) == ("Barn", 20, find_board("shed", registry).board)


@pytest.mark.slow
def test_a_wrong_file_leads_back_to_the_list_and_a_picture_to_the_board(downloads, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "none")
    write(downloads / "cut.gz", GAME.read_bytes()[:500])
    write(downloads / "cat.PNG", png())
    with driven(Router.home) as driver:
        click_through(driver, "Open", "cut.gz", "Back")
        assert "Open a file" in driver.text
        driver.type("cat.PNG")
        driver.key("Return")
        driver.click("Put it on the board")
        driver.wait_for("Your theme")
        driver.click("Name")
        driver.key("ctrl+a")
        driver.type("Tigger")
        driver.key("Escape")
        assert driver.app.preferences.theme.title == "Tigger"
        driver.app.display.go(driver.routes.themes())
        driver.frames(2)
        driver.click("Your own picture")
        assert "cat.PNG" in driver.text


@pytest.mark.slow
def test_a_person_keeps_their_animal_in_a_friends_replay(tmp_path):
    record = read_record(GAME)
    seat = record.people[0]
    record = replace(record, players=record.players | {seat: replace(record.players[seat], name="Ana")})
    with driven(Router.home) as driver:
        preferences = driver.app.preferences
        animal = "cat" if preferences.figure(seat, "Ana").animal != "cat" else "sheep"
        preferences.choose_looks(seat, "Ana", portrait=animal)
        sent = write(tmp_path / "sent", game_file(preferences.with_portraits(record)).data)
    with at_home(tmp_path / "friend") as theirs, driven(Router.home) as driver:
        (opened,) = open_file(sent, theirs)
        assert driver.app.preferences.figures(read_record(Path(opened.name)).players)[seat].animal == animal
