"""Every screen is shown in a pseudo-language, and has no English left on it."""

import importlib
import pkgutil
import shutil
from functools import partial
from itertools import count
from random import Random

import pytest
import typer
from msgspec.structs import replace

import crokinole.app
from app.driver import driven
from app.friend_tour import visit_a_friends_table
from app.lobby_tour import invite_friends, join_friends, look_over_the_games
from app.menus.inviting import a_window
from app.playing import a_good_shot, choose_settings, shoot_by_keys
from app.pseudo_language import LANGUAGE, Tour, pseudo, write_catalogues
from bots.kit import game_with, install_bots
from catalogue.kit import archive, folder
from club.made_up_people import a_game_with_puzzles, a_weakness
from club.test_friends import keep, played
from crokinole.app.menus.club import entrants_page
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.menus.welcome import WelcomePage
from crokinole.app.router import Router
from crokinole.app.ui.display import Screen
from crokinole.app.ui.form import Draft
from crokinole.app.ui.keyboard import KeyboardPage
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import RequiredPlugin
from crokinole.club.club_file import read_club_file
from crokinole.club.file_nights import start_from
from crokinole.exercises.setup import setup_from
from crokinole.install import galleries
from crokinole.install.galleries import add_gallery
from crokinole.install.gallery import SHIPPED, read_gallery
from crokinole.install.progress import Progress
from crokinole.install.sources import download_address
from crokinole.messages import msg
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.records import read_record, record_line
from crokinole.themes.library import install_theme
from install.serving import published, serving, stall
from themes.making import png, theme_at

GREEK_PRESET = f'game = "classic"\ntitle = "{"Ω" * 40}"\nsummary = "{"ωω " * 60}"\n'

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    write_catalogues(root := tmp_path_factory.mktemp("pseudo"))
    return root


@pytest.fixture(autouse=True)
def _in_the_pseudo_language(catalogues, home, monkeypatch):
    shutil.copytree(catalogues, home, dirs_exist_ok=True)
    monkeypatch.setenv("HOME", str(folder(home / "σπίτι", {"φάκελος/α.toml": ""})))
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: home / "σπίτι")
    monkeypatch.setenv("LANGUAGE", LANGUAGE)
    monkeypatch.setattr(entrants_page, "whole_clipboard", lambda: f"Ζωή\n{'Ω' * 30}")
    monkeypatch.setattr(typer, "launch", lambda path: 1)
    # Games that the menus start would otherwise differ from run to run.
    seeds = count()
    monkeypatch.setattr("crokinole.play.game.Random", lambda *seed: Random(*seed or [next(seeds)]))
    choose_settings()
    # What a gallery says is its author's own text, in whatever language.
    greek = published(home / "βιτρίνα", ένα=GREEK_PRESET) / "gallery.json"
    monkeypatch.setattr(galleries, "shipped_gallery", lambda: read_gallery(greek, SHIPPED))


def every_kind_of_screen():
    for module in pkgutil.walk_packages(crokinole.app.__path__, "crokinole.app."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, type) and issubclass(value, Screen):
                yield value


def assert_all_translated(tour):
    assert not tour.untranslated, "\n".join(f"{screen}: {text}" for text, screen in tour.untranslated.items())


def open_game(tour, variant, seats, *settings, modifiers=()):
    registry = tour.driver.app.plugins.registry
    preset = with_flags(find_preset(variant, registry), modifiers, settings, registry)
    seated = [Player(seat) if seat.isascii() else Player(name=seat) for seat in seats.split(",")]
    players = tour.driver.app.preferences.people.register(seated)
    tour.display.go(tour.driver.routes.game(Game.start(preset, registry, players, 1, trace=True)))


def shoot(driver):
    driver.look()
    driver.frames(2)
    shoot_by_keys(driver, *a_good_shot(driver))


def play_to_the_end(tour, coached=False):
    driver, screen = tour.driver, tour.driver.screen

    def needs_a_person():
        return driver.screen is not screen or screen.aiming or screen.stage.sums or screen._question

    while driver.wait_for(needs_a_person) or driver.screen is screen:
        if not screen.aiming:
            tour.read()
            driver.key("space")
            continue
        tour.read()
        if coached:
            tour.press("Coach")
            driver.wait_for(pseudo("No foul"))
            tour.read()
        if any(entry.ruling for entry in screen.game.record.entries) and coached:
            for label in ("Last shot in slow motion", "Controls"):
                tour.press(label)
                tour.display.pop()
        if sum(bool(entry.ruling) for entry in screen.game.record.entries) in (2, 3) and coached:
            for label in ("Send a shot", "Later ›", "Save a clip", "Cancel"):
                tour.press(label)
            tour.display.pop()
        shoot(driver)
    tour.read()


@pytest.mark.slow
def test_the_tour_sees_english_and_only_that():
    with driven(Router.home) as driver:
        tour = Tour(driver)
        tour.read()
        assert pseudo("New game") in driver.text
        assert_all_translated(tour)
        strays = ["Plain text", f"{msg('Learn')}!", msg("In no catalogue"), msg("{name} wins", name="Ann")]
        for text in strays:
            driver.app.display.show_notice(text)
            tour.read()
        assert len(tour.untranslated) == len(strays)


@pytest.mark.slow
def test_a_game_with_its_coach_and_its_result():
    with driven(Router.home) as driver:
        tour = Tour(driver)
        open_game(tour, "classic", "human,novice", "discs_per_side=2", "target=5")
        play_to_the_end(tour, coached=True)
    assert_all_translated(tour)


GAMES = [
    ("nca", "Ζωή,Ἀρης", "discs_per_side=2", "rounds=1", "tie_break=none"),
    ("cutthroat", "human,human,novice", "discs_per_side=3", "target=5"),
    ("tournament", "human,novice,Ζωή,novice", "discs_per_side=2", "target=2", "partners_choose=true"),
    ("zombies-gentle", "human,Ζωή", "nights=1", "waves=3", "colours=2"),
    ("zombies", "Ζωή", "nights=2", "waves=2"),
]
NIGHT = {
    "short.toml": 'title = "Μικρό"\ngame = "tournament"\n[options]\ndiscs_per_side = 1\nrounds = 1',
    "night.toml": """
        title = "Παρασκευή"
        variant = "short.toml"
        playoff = 2
        played_on = "wood"
        league = "Χειμώνας"
        players = [{name = "Ζωή"}, {name = "Ίρις"}, {name = "Νίκη"}, {name = "Ήρα", level = "novice"}]
    """,
}

PLUGIN = {
    "pyproject.toml": '[project]\nname = "x"\nversion = "1"\n[project.entry-points.crokinole]\nx = "x"',
    "x.py": """
from crokinole import Options, Variant, hookimpl

@hookimpl
def crokinole_variants():
    return [Variant(api=1, name="x", title="Δικό μου", kind="modifier", options=Options)]
""",
}


def play_a_night(tour, tmp_path):
    driver = tour.driver
    file = read_club_file(folder(tmp_path, NIGHT) / "night.toml", driver.app.plugins.registry)
    night = start_from(file, driver.app.preferences.people)

    def reopen():
        tour.display.go(driver.routes.night(night))
        return True

    reopen()
    for label in ("Hall view", "Time is up", "Undo", "Redo"):
        tour.press(label)
        reopen()
    while "League table" not in tour.actions():
        driver.wait_for(lambda: "Type in the result" in tour.actions())
        tour.press("Type in the result")
        for figure in (2, 1, 0, 0):
            driver.type(str(figure))
            driver.key("Down")
        tour.press("Save")
        if "Save it anyway" in tour.actions():
            tour.press("Save it anyway")
    tour.press("League table")
    tour.explore(lambda: False)
    reopen()
    for label in ("Who is here", "Ζωή", "Wrong name"):
        tour.press(label)
    reopen()
    tour.press("Next week's night")
    tour.press("Next")
    tour.explore(lambda: False)
    reopen()
    tour.explore(reopen)


def install_and_remove_a_plugin(tour, tmp_path):
    plugin = folder(tmp_path / "πρόσθετο", PLUGIN)
    tour.display.go(tour.driver.routes.installed_variants())
    tour.display.push(InstallPage(tour.display, plugin))
    tour.read()
    tour.press("Install")
    tour.driver.wait_for(lambda: not isinstance(tour.driver.screen, InstallPage))
    tour.read()
    tour.press("Δικό μου")
    tour.press("Remove…")
    tour.press("Remove")


def use_the_galleries(tour, tmp_path, home):
    def press_and_wait(label):
        tour.press(label)
        tour.driver.wait_for(lambda: not getattr(tour.driver.screen, "is_working", False))
        tour.read()

    tour.display.go(tour.driver.routes.variants())
    if "Install" in tour.actions():
        press_and_wait("Install")
    tour.press("About")
    for label in ("Remove", "Install"):
        press_and_wait(label)
    (home / "presets" / "ένα.toml").write_text(f"{GREEK_PRESET}#", "utf-8")
    press_and_wait("Remove")
    (home / "presets" / "ένα.toml").write_text(f"{GREEK_PRESET}#", "utf-8")
    with serving() as server:
        add_gallery(server.put_folder(published(tmp_path / "λέσχη", ένα=GREEK_PRESET)), Progress())
        tour.display.go(tour.driver.routes.variants())
        for label in ("Gallery", "Look for new versions", "About", "Replace…"):
            press_and_wait(label)
        tour.display.go(tour.driver.routes.variants())
        tour.press("From the web…")
        tour.display.push(InstallPage(tour.display, partial(download_address, server.put("/a", stall)), "α"))
        tour.driver.wait_for(lambda: tour.driver.screen.progress.received)
        tour.read()
        tour.display.pop()
        tour.press("127.0.0.1:" + str(server.server_port))


def put_a_picture_on_the_board(tour, tmp_path, home):
    theme_at(home / "themes" / "λάθος", 'title = ""')
    install_theme(
        theme_at(tmp_path / "θέμα", f'title = "{"Ω" * 40}"\nauthor = "Ζωή"\nsummary = "{"ω " * 100}"')
    )
    (tmp_path / "γάτα").write_bytes(png(kind=6, pixel=bytes(4)))
    (tmp_path / "άδειο").write_bytes(b"")
    tour.display.go(tour.driver.routes.themes())
    tour.press("Your own picture")
    tour.driver.screen._choose(tmp_path / "άδειο")
    tour.driver.wait_for(lambda: "Choose another" in tour.actions())
    tour.read()
    tour.press("Choose another")
    tour.driver.screen._choose(tmp_path / "γάτα")
    tour.driver.wait_for(lambda: "Rail" in tour.actions())
    for label in (
        "Rail",
        "Done",
        "Delete",
        "Delete it",
        "Ω" * 40,
        "Delete",
        "Delete it",
        "λάθος",
        "Delete it",
    ):
        tour.press(label)


def open_a_friends_zip(tour, tmp_path, home):
    driver, rules = tour.driver, 'title = "Δώρο"\ngame = "classic"\n'
    things = {
        "α.toml": rules,
        "β.toml": 'title = "Παλιό"\npost_count = 4',
        "γ.toml": f"{rules}[goal]\ntwenties = 1",
        "δ.toml": f"{rules}[[discs]]\nneutral = true\nx = 50\ny = 0",
        "ε.toml": 'game = "ξένο"\nplugins = {"ξένο" = {name = "ξένο"}}',
        "ζ": "",
    }
    game = record_line(replace(read_record(next(home.glob("games/*.gz"))), id="0"))
    page = driver.routes.open_file(archive(tmp_path / "δώρα.zip", things | {"η": game}))
    for screen in (page, driver.routes.positions(), driver.routes.drills(), driver.routes.past_games()):
        tour.display.go(screen)
        tour.read()
    tour.press("From friends")
    tour.press("Share")


BOTS = """
from crokinole import Bot, hookimpl

@hookimpl
def crokinole_bots():
    return [
        Bot(api=1, name="one", title="Ένα", summary="Μπαμ.", shoot=print),
        Bot(api=1, name="two", title="Δύο", shoot=print, games=("zombies",)),
    ]
"""


def meet_a_bot(tour):
    driver = tour.driver
    install_bots(BOTS)
    tour.display.go(driver.routes.new_game(bot="one"))
    tour.read()
    driver.click("Ένα")
    tour.read()
    game = game_with(driver.app.plugins.registry, "one,human")
    player = game.record.players["south"]
    game.update_player("south", replace(player, bot=replace(player.bot, plugin=RequiredPlugin("χαμένο"))))
    tour.display.go(driver.routes.game(game))
    driver.wait_for("χαμένο")
    tour.read()
    driver.click(pseudo("Let {name} take over").split("{")[0].strip())
    driver.wait_for(lambda: driver.screen.aiming)
    tour.read()


@pytest.mark.slow
def test_a_bot_in_new_game_and_at_the_table():
    with driven(Router.home, (800, 600)) as driver:
        meet_a_bot(tour := Tour(driver))
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


@pytest.mark.slow
def test_a_friends_board_and_files_that_cannot_be_opened(tmp_path):
    files = {
        "α": b"\x1f\x8b",
        "β": 'game = "ξένο"\nplugins = {"ξένο" = {name = "ξένο"}}'.encode(),
        "γ.png": png(),
        "δ": 'title = "Δώρο"\ngame = "classic"\noptions = {target = 35}\nboard = {title = "Παλιό"}'.encode(),
    }
    with driven(Router.home, (800, 600)) as driver:
        tour = Tour(driver)
        for name, content in files.items():
            path = tmp_path / name
            path.write_bytes(content)
            tour.display.go(driver.routes.open_file(path))
            tour.read()
        tour.press("Δώρο")
        board = next(label for label in tour.actions() if label.startswith("Board:"))
        for label in (board, "Keep this board", "Edit or share", "Posts"):
            tour.press(label)
        driver.key("Escape")
        tour.read()
        tour.press("Throw it away")
    del tour.untranslated["γ.png"]  # the user's own text, whose suffix cannot be Greek
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


def try_own_puzzles(tour):
    driver = tour.driver
    a_weakness(a_game_with_puzzles(driver.app.plugins.registry, "Ωμέγα", 7)[0])
    driver.app.preferences.seat_person("south", "Ωμέγα")
    tour.display.go(driver.routes.statistics())
    tour.press("Ωμέγα")
    tour.display.go(driver.routes.learn())
    tour.press(next(label for label in tour.actions() if label.startswith("Your own puzzles")))
    tour.press("Start")
    for has_seen_the_answer in (False, True):
        driver.wait_for(lambda: driver.screen.aiming)
        tour.read()
        driver.look()
        shoot_by_keys(driver, 0, 0, 0.9 if has_seen_the_answer else 0.4)
        driver.wait_for(lambda: driver.screen._verdict)
        tour.read()
        if not has_seen_the_answer:
            tour.press("Show me")
            tour.press("Show the answer")
    tour.display.pop()
    tour.read()


@pytest.mark.slow
def test_the_puzzles_from_a_persons_own_games():
    with driven(Router.home, (800, 600)) as driver:
        try_own_puzzles(tour := Tour(driver))
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


def study_a_position(tour):
    driver = tour.driver
    tour.display.go(table := driver.routes.practice())
    for label in ("Set up the round", "Rules", "Tournament", "Done", "Place discs", "Shoot"):
        tour.press(label)
    driver.wait_for(lambda: table.aiming)
    tour.press("Coach")
    driver.wait_for(lambda: table.aiming.advised_power)
    for label in ("Hold shots", "Watch"):
        tour.press(label)
    driver.wait_for(lambda: all(row.hint for row in table.coach.rows()) and not table.aiming)
    for label in ("Play on", "Novice"):
        tour.press(label)
    driver.wait_for(lambda: table.aiming)
    for label in ("Hide coach", "Step back"):
        tour.press(label)


@pytest.mark.slow
def test_a_position_that_is_studied_and_played_on():
    with driven(Router.home, (800, 600)) as driver:
        study_a_position(tour := Tour(driver))
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


@pytest.mark.slow
def test_a_position_is_named_listed_and_shared(home, registry):
    (home / "setups").mkdir(parents=True)
    (home / "setups" / "ξ.toml").write_text('game = "ξένο"\nplugins = {"ξένο" = {name = "ξένο"}}', "utf-8")
    table = {"game": "classic", "discs_left": [2, 1], "twenties": [0, 2], "score": [5, 0]}
    with driven(Router.home, (800, 600)) as driver:
        tour = Tour(driver)
        tour.display.go(driver.routes.save_position(setup_from(table, registry)))
        tour.read()
        driver.type("1")
        tour.press("Save")
        for label in ("Why?", "Rename…", "Share"):
            tour.display.go(driver.routes.positions())
            tour.read()
            tour.press(label)
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


@pytest.mark.slow
def test_past_games_with_a_friend_that_were_resigned_or_left():
    here, friend = Player(name="Ωμέγα"), Player(name="Ωμέγα", elsewhere=True)
    resigned = played(here, friend, winner=0, resigned="north")
    keep(resigned, played(friend, Player(), winner=0, resigned="north"), played(here, friend))
    with driven(Router.home, (800, 600)) as driver:
        tour = Tour(driver)
        tour.display.go(driver.routes.past_games())
        tour.read()
        tour.display.go(replay := driver.routes.replay(resigned))
        driver.key("Right", "Right")
        tour.read()
        tour.display.push(driver.routes.scorecard(resigned, replay.stage.referee))
        tour.read()
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


@pytest.mark.slow
def test_the_table_of_a_game_with_a_friend(tmp_path):
    with driven(Router.home, (800, 600)) as driver:
        tour = Tour(driver)
        visit_a_friends_table(tour, tmp_path)
    assert not tour.misplaced, "\n".join(sorted(tour.misplaced))
    assert_all_translated(tour)


def is_a_friends_page(screen):
    return screen.__module__.startswith("crokinole.app.menus.friends.")


@pytest.mark.slow
def test_the_pages_that_lead_to_a_game_with_friends(tmp_path):
    with a_window(tmp_path, (800, 600)) as window:
        tour = Tour(window.driver)
        for visit in (invite_friends, join_friends, look_over_the_games):
            visit(tour, window)
    assert_all_translated(tour)
    assert not tour.misplaced
    assert set(filter(is_a_friends_page, every_kind_of_screen())) <= tour.visited


def type_with_a_gamepad(tour):
    tour.display.go(KeyboardPage(tour.display, msg("Title"), Draft("", 0, str), lambda: None))
    tour.read()


def visit_every_screen(tour, tmp_path, home):
    folder(home / "presets", {"μικρό.toml": NIGHT["short.toml"], "λάθος.toml": "#" * 200_000})
    app = tour.driver.app
    tour.display.push(WelcomePage(app.context, app.plugins, tour.driver.routes))
    tour.read()
    for game in GAMES:
        coached = game[0] == "zombies"  # a shot clock could run out while the coach thinks
        open_game(tour, *game, modifiers=[] if coached else ["shot-clock", "one-cheek"])
        play_to_the_end(tour, coached)
        tour.explore(lambda: False)
    play_a_night(tour, tmp_path)
    tour.display.go(tour.driver.routes.installed_variants())
    tour.press("Μικρό")
    tour.explore(lambda: False)
    tour.go_home()
    tour.explore(tour.go_home)
    install_and_remove_a_plugin(tour, tmp_path)
    use_the_galleries(tour, tmp_path, home)
    put_a_picture_on_the_board(tour, tmp_path, home)

    open_a_friends_zip(tour, tmp_path, home)
    study_a_position(tour)
    type_with_a_gamepad(tour)
    try_own_puzzles(tour)
    visit_a_friends_table(tour, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
def test_every_screen(tmp_path, home, size):
    """At every text size, each screen is translated and fits, and the board stays put and is large."""
    with driven(Router.home, size) as driver:
        tour = Tour(driver)
        visit_every_screen(tour, tmp_path, home)
    # The tour is long, so one run names every kind of fault.
    unseen = set(every_kind_of_screen()) - tour.visited  # the friends' pages have a tour of their own
    faults = [f"{screen.__name__}: never shown" for screen in unseen if not is_a_friends_page(screen)]
    faults += [*tour.misplaced, *(f"{screen}: {text}" for text, screen in tour.untranslated.items())]
    assert not faults, "\n".join(sorted(faults))
