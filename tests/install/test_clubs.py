"""A club's gallery over time: checked, published again, updated from, and removed with nothing lost."""

import pytest

from catalogue.kit import code, files, folder, run
from crokinole.install.claims import Claims
from crokinole.install.publishing import publish
from crokinole.themes.library import find_theme, theme_names
from install.serving import PRESET, plugin_files, published
from install.test_galleries import ok, refusal, statuses
from themes.making import theme_at

BOARD = 'title = "Garage"\nhole_radius = 18\n'


def test_an_install_by_name_renews_the_kept_list(server, tmp_path, home):
    ok("add-gallery", server.put_folder(published(tmp_path / "club", short=PRESET)))
    ok("install", "short")
    server.pages.clear()
    server.put_folder(published(tmp_path / "club", short=PRESET + "# newer"))
    ok("install", "short")
    assert (home / "presets" / "short.toml").read_text().endswith("# newer")
    assert statuses("short", "--offline") == [("installed", "1")]
    server.pages.clear()
    assert ". This is its last copy." in ok("gallery")


def test_a_theme_with_no_author_of_its_own_is_replaced_by_its_gallerys_update(tmp_path):
    for version, wood in ((1, "oak"), (2, "birch")):
        theme_at(tmp_path / "club" / "autumn", f'title = "Autumn"\nversion = {version}\nrail_wood = "{wood}"')
        publish(folder(tmp_path / "club", {"gallery.toml": 'author = "Elm Street"'}), tmp_path / "site")
        ok("install", "autumn", "--from", tmp_path / "site")
    assert (theme_names(), find_theme("autumn").rail_wood) == (["autumn"], "birch")


@pytest.mark.parametrize(("kind", "text"), [("presets", PRESET), ("boards", BOARD)])
def test_removing_keeps_a_copy_of_only_what_was_edited(tmp_path, home, kind, text):
    site = published(tmp_path / "club", short=text)
    ok("install", "short", "--from", site)
    assert "copy" not in ok("remove", "short")
    ok("install", "short", "--from", site)
    (home / kind / "short.toml").write_text(text + "# mine")
    assert "short.toml.old" in ok("remove", "short")
    kept = {path.name: path.read_text() for path in (home / kind).glob("short*")}
    assert kept == {"short.toml.old": text + "# mine"}


@pytest.mark.parametrize("edit", [{"theme.toml": 'title = "Mine"'}, {"theme.toml": "["}, {"notes.txt": "Hi"}])
def test_removing_keeps_an_edited_theme(tmp_path, home, edit):
    ok("install", theme_at(tmp_path / "autumn", 'title = "Autumn"'))
    folder(home / "themes" / "autumn", edit)
    assert "old-themes" in ok("remove", "autumn")
    assert {name: (home / "old-themes" / "autumn" / name).read_text() for name in edit} == edit
    assert theme_names() == []


@pytest.mark.parametrize(
    ("text", "title", "name"),
    [('game = "anvil"', "Mine", "mine"), ('game = "classic"\nboard = "garage"', "Garage", "garage")],
)
def test_a_preset_names_the_entry_that_it_needs(server, tmp_path, text, title, name):
    things = {"mine": files(code(name="anvil")), "garage": BOARD, "long": f'title = "Long one"\n{text}'}
    address = server.put_folder(published(tmp_path / "club", **things))
    error = refusal("install", "long", "--from", address)
    assert f"Long one needs {title}, which is not installed yet." in error
    assert f"plugins install {name} --from {address}" in error


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game = "classic"\n[options]\ntargt = 30', "'target'"),
        ('game = "classic"\n[options]\ntarget = "far"', "target"),
        ('game = "minee"', "Did you mean 'mine'?"),
        ('game = "mine"\ntitel = "A"', "'title'"),
        ('game = "mine"\n[modifiers.nothing]', "unknown modifier"),
        ('game = "classic"\nboard = "shed"', "unknown board"),
    ],
)
def test_publish_refuses_a_wrong_preset_and_runs_no_plugin(tmp_path, text, cause):
    folder(tmp_path / "club" / "mine", plugin_files(ran=tmp_path / "ran"))
    error = refusal("publish", folder(tmp_path / "club", {"quick.toml": text}), "-o", tmp_path / "site")
    assert ("quick.toml" in error, cause in error) == (True, True)
    assert [path.name for path in tmp_path.iterdir() if path.name in ("ran", "site")] == []


@pytest.mark.parametrize(
    "text", ['game = "pinball"', 'game = "far"\n[options]\nany = 1\n[plugins]\nfar = {name = "away"}']
)
def test_publish_takes_a_preset_whose_plugin_can_be_had(tmp_path, text):
    assert (published(tmp_path / "club", quick=text) / "gallery.json").exists()


@pytest.mark.slow
def test_check_tries_a_preset_or_a_board(tmp_path):
    folder(tmp_path, {"a.toml": PRESET, "b.toml": BOARD, "c.toml": PRESET.replace("target", "targt")})
    assert ok("check", tmp_path / "a.toml", "--games", 1).startswith("Short one passed")
    assert ok("check", tmp_path / "b.toml", "--games", 1).startswith("Garage passed")
    assert "Did you mean 'target'?" in refusal("check", tmp_path / "c.toml")


@pytest.mark.slow
def test_check_does_not_pass_a_modifier_that_suits_no_game(tmp_path):
    body = "@hookimpl\ndef new_game(self):\n    raise BadInput('Never.')"
    assert "did not pass" in refusal("check", folder(tmp_path / "mine", files(code(body, kind="modifier"))))


def test_a_gallery_given_to_install_is_called_one(server, tmp_path):
    address = server.put_folder(site := published(tmp_path / "club", short=PRESET), "/club")
    for place in (address, f"{server.address}/club/", site, site / "gallery.json"):
        error = refusal("install", place)
        assert ("This is a whole gallery." in error, "plugins add-gallery" in error) == (True, True)


def test_an_author_whom_only_the_gallery_names_is_shown_as_its_word():
    assert ("Author", "not given, but its gallery says Elm") in Claims("A", "1", "", "", "").labelled("Elm")
    assert ("Author", "Ann") in Claims("A", "1", "Ann", "", "").labelled("Elm")


@pytest.mark.slow
def test_a_shot_gives_no_worth_in_a_game_that_counts_another_way(tmp_path):
    ok("install", "pinball")
    setups = {f"{game}.toml": f'game = "{game}"\n[[shots]]\nspeed = 0.7' for game in ("classic", "pinball")}
    folder(tmp_path, setups)
    assert "worth" in run("shot", tmp_path / "classic.toml").out
    ran = run("shot", tmp_path / "pinball.toml")
    assert ("at (" in ran.out, "worth" in ran.out) == (True, False)
