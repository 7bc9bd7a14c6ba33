import json
import os
import shlex
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from catalogue.kit import archive, code, files, folder, forget, run, wheel_files
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.install import archives, check_process, installing
from crokinole.install.installing import PROGRAM_WARNING, install
from crokinole.install.removing import remove, switch


def listed(name):
    return next(
        it for it in json.loads(run("plugins", "list", "--json").out)["plugins"] if it["name"] == name
    )


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_an_install_an_upgrade_a_switch_and_a_removal_each_show_at_once(tmp_path, home):
    words = "from importlib.metadata import version\nTITLE = 'Mine ' + version('mine-plugin')"

    def version(number):
        made = files(code().replace("'Mine'", "TITLE") + "from .words import TITLE\n", version=number)
        return folder(tmp_path / "my project", made | {"mine_plugin/words.py": words})

    ran = run("plugins", "install", version("1.0"))
    assert ran.out.splitlines()[-2:] == [PROGRAM_WARNING, "Installed mine 1.0: the game mine."]
    assert PluginRegistry().game("mine").title == "Mine 1.0"
    assert "2.0, in place of 1.0" in install(version("2.0"))
    assert PluginRegistry().game("mine").title == "Mine 2.0"
    assert len(list(home.rglob("words.py"))) == 1
    assert listed("mine") == {
        "name": "mine",
        "version": "2.0",
        "origin": "installed",
        "enabled": True,
        "games": ["mine"],
        "modifiers": [],
        "bots": [],
        "presets": [],
        "error": None,
        "warnings": [],
    }
    switch("MINE", on=False)
    assert [(it.enabled, it.removable) for it in PluginRegistry().plugins if it.name == "mine"] == [
        (False, True)
    ]
    assert "mine_plugin" not in sys.modules
    assert "crokinole plugins enable mine" in run("simulate", "mine").err
    assert run("plugins", "enable", "mine").status == run("simulate", "mine").status == 0
    switch("mine", on=False)
    assert run("plugins", "remove", "mine").out == "Removed mine.\n"
    assert "mine" not in [it.name for it in PluginRegistry().plugins]
    assert [path.name for path in (home / "plugins").iterdir()] in ([], [".lock"])


@pytest.mark.parametrize(
    ("name", "members"),
    [
        (
            "mine-1.0-py3-none-any.whl",
            wheel_files(metadata="Requires-Dist: msgspec\nRequires-Dist: no; extra == 'x'"),
        ),
        (
            "mac é.zip",
            {f"mine-main/{name}": text for name, text in files().items()} | {"__MACOSX/._mine": ""},
        ),
        (
            "windows.ZIP",
            {
                name.replace("/", "\\"): "\ufeff" + text.replace("\n", "\r\n")
                for name, text in files().items()
            },
        ),
        ("one-file.zip", {"pyproject.toml": files()["pyproject.toml"], "mine_plugin.py": code()}),
    ],
)
def test_each_kind_of_archive_installs(name, members, tmp_path):
    install(archive(tmp_path / name, members))
    assert PluginRegistry().game("mine").title == "Mine"


@pytest.mark.slow
def test_a_failed_upgrade_names_the_cause_and_leaves_the_old_one_working(tmp_path, home, monkeypatch):
    install(folder(tmp_path / "good", files()))
    install(folder(tmp_path / "other", files(name="other")))
    before = contents(home)
    for source, said in [
        (
            "import nowhere",
            "'mine' did not load: ModuleNotFoundError: No module named 'nowhere' (__init__.py, line 1)",
        ),
        ("import os; os._exit(7)", "the plugin 'mine' crashed (exit status 7)"),
        (code(api=2), "written for API version 2, and this game has 1"),
        (code(name="other"), "the name 'other' is already taken by the plugin 'other'"),
    ]:
        ran = run("plugins", "install", folder(tmp_path / "bad", files(source, version="2")))
        assert ran.status == 2
        assert said in ran.err

    def full_disk(path, data):
        raise BadInput("No space left on device")

    monkeypatch.setattr(installing, "write_whole", full_disk)
    with pytest.raises(BadInput, match="No space"):
        install(tmp_path / "good")
    assert contents(home) == before
    assert "mine" in PluginRegistry().games


@pytest.mark.slow
@pytest.mark.parametrize("command", ["install", "check"])
def test_an_import_that_never_ends_is_stopped_and_named(command, tmp_path, monkeypatch):
    monkeypatch.setattr(check_process, "IMPORT_SECONDS", 1.0)
    ran = run("plugins", command, folder(tmp_path / "slow", files("while True: pass")))
    assert ran.status == 2
    assert "the plugin 'mine' did not answer in 1 s" in ran.err


def test_a_plugins_name_that_another_package_has_is_refused(tmp_path):
    install(folder(tmp_path / "first", files()))
    with pytest.raises(BadInput, match="'mine' is already taken by the package mine_plugin"):
        install(folder(tmp_path / "second", files(package="second")))


def test_a_module_whose_name_is_taken_is_refused(tmp_path):
    with pytest.raises(BadInput, match="its module, random, is already taken"):
        install(folder(tmp_path / "mine", files(package="random")))


def a_link():
    member = zipfile.ZipInfo("mine_plugin/link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


UNFIT = [
    (wheel_files() | {"../escaped.py": ""}, "leads out of the archive"),
    (wheel_files() | {"a\\..\\..\\escaped.py": ""}, "leads out of the archive"),
    (wheel_files() | {"C:escaped.py": ""}, "leads out of the archive"),
    (wheel_files() | {a_link(): "__init__.py"}, "is a link"),
    (wheel_files() | {f"f{at}": "" for at in range(archives.MAX_FILES)}, "2,000 files"),
    (wheel_files(metadata="Requires-Python: >=4"), "needs Python >=4"),
    (wheel_files(metadata="Requires-Dist: crokinole>=99"), "needs crokinole>=99, and this is crokinole"),
    (wheel_files(metadata="Requires-Dist: ???"), "requirements cannot be read"),
    (wheel_files() | {"mine_plugin-1.0.dist-info/entry_points.txt": ""}, "not a plugin for this game"),
    (wheel_files() | {"mine_plugin-1.0.dist-info/entry_points.txt": "[crokinole]\nx"}, "is damaged"),
    ({"pyproject.toml": files(package="../up")["pyproject.toml"]}, "cannot be a package's name"),
    (files(project="oops"), "pyproject.toml: not valid TOML"),
    ({"pyproject.toml": files()["pyproject.toml"]}, "its module mine_plugin is neither"),
    ({"photo.jpg": ""}, "no plugin is here"),
]


@pytest.mark.parametrize(("members", "said"), UNFIT, ids=[said for _, said in UNFIT])
def test_an_unfit_archive_is_refused_and_leaves_nothing(members, said, tmp_path):
    path = archive(tmp_path / "unfit.zip", members)
    ran = run("plugins", "install", path)
    assert ran.status == 2
    assert f"{path}: " in ran.err
    assert said in ran.err
    assert list(contents(tmp_path)) == [path]


def test_too_much_is_refused_packed_or_not(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 5000)
    big = files() | {"mine_plugin/zeros": "0" * 5000}
    for path in (archive(tmp_path / "big.zip", big), folder(tmp_path / "big", big)):
        with pytest.raises(BadInput, match="5,000 bytes unpacked"):
            install(path)


def test_what_is_no_archive_is_refused(tmp_path):
    cut = archive(tmp_path / "cut.whl", wheel_files())
    cut.write_bytes(cut.read_bytes()[:200])
    with pytest.raises(BadInput, match="cannot be unpacked"):
        install(cut)
    with pytest.raises(BadInput, match=r"nowhere\.whl: cannot be read"):
        install(tmp_path / "nowhere.whl")


def test_a_wheel_may_keep_its_code_in_purelib(tmp_path):
    made = wheel_files() | {"mine_plugin-1.0.dist-info/WHEEL": "Tag: py2-none-any\nTag: py3-none-any\n"}
    made["mine_plugin-1.0.data/purelib/mine_plugin/__init__.py"] = made.pop("mine_plugin/__init__.py")
    assert "the game mine" in install(archive(tmp_path / "mine.whl", made))


@pytest.mark.parametrize("tag", ["py3-none-linux_s390x", "cp27-none-any"])
def test_a_wheel_for_another_system_is_refused(tmp_path, tag):
    made = wheel_files() | {"mine_plugin-1.0.dist-info/WHEEL": f"Wheel-Version: 1.0\nTag: {tag}\n"}
    with pytest.raises(BadInput, match=f"this wheel is for {tag}"):
        install(archive(tmp_path / "mine.whl", made))


def words_of(command):
    return [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]


def test_a_download_does_not_advise_pip(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    ran = run("plugins", "install", folder(tmp_path / "mine", files(project='dependencies = ["not-here"]')))
    assert ran.status == 2
    assert "not-here, which the game does not have. The download cannot add libraries." in ran.err


def test_a_plugin_that_needs_a_package_gets_the_command_for_each_tool(tmp_path):
    path = folder(tmp_path / "my plugin", files(project='dependencies = ["msgspec", "not-here>=2"]'))
    ran = run("plugins", "install", path)
    assert ran.status == 2
    assert "it needs not-here>=2, which" in ran.err
    uv, pipx, pip = map(words_of, ran.err.splitlines()[-3:])
    assert (uv[:3], uv[3].split()[0], uv[4:]) == (
        ["uv", "tool", "install"],
        "crokinole",
        ["--with", str(path)],
    )
    assert pipx == ["pipx", "inject", "crokinole", str(path)]
    assert pip == [sys.executable, "-m", "pip", "install", str(path)]


def test_a_pip_plugin_is_switched_off_without_being_run_and_is_not_removed(tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    source = f"open({str(ran)!r}, 'w').close(); print('hello')\n{code()}"
    monkeypatch.syspath_prepend(folder(tmp_path / "site", wheel_files(source)))
    forget(monkeypatch, "mine_plugin")
    assert run("plugins", "disable", "mine").status == 0
    assert (listed("mine")["origin"], listed("mine")["enabled"]) == ("pip", False)
    assert not ran.exists()
    switch("mine", on=True)
    assert listed("mine")["games"] == ["mine"]
    with pytest.raises(BadInput, match="came with the package mine-plugin"):
        remove("mine")


def test_a_built_in_plugin_is_switched_off_but_not_removed():
    with pytest.raises(BadInput, match="is part of the game"):
        remove("zombies")
    switch("zombies", on=False)
    assert list(PluginRegistry().games) == ["classic", "tournament"]
    with pytest.raises(BadInput, match="Did you mean 'zombies'"):
        switch("zombie", on=True)
    with pytest.raises(BadInput, match="unknown installed plugin or preset"):
        remove("..")


def test_strays_in_the_plugins_folder_are_explained_and_the_users_files_kept(home):
    stray = folder(home / "plugins" / "mine", files())
    folder(home / "plugins" / "damaged", {"plugin.json": "{"})
    assert "copied here by hand" in listed("mine")["error"]
    assert "install it again" in listed("damaged")["error"]
    assert remove("damaged") == "Removed damaged."
    with pytest.raises(BadInput, match="copied in by hand"):
        remove("mine")
    assert (stray / "pyproject.toml").exists()


def test_a_plugin_as_the_first_release_stored_it_still_loads(home):
    manifest = (
        '{"format":1,"package":"mine_plugin","version":"1.0",'
        '"entries":{"mine":"mine_plugin"},"code":"crokinole-code-0a1b2c3d"}'
    )
    stored = {"plugin.json": manifest, "crokinole-code-0a1b2c3d/mine_plugin/__init__.py": code()}
    folder(home / "plugins" / "mine-plugin", stored)
    assert "mine" in PluginRegistry().games


def test_a_preset_installs_upgrades_and_is_removed(tmp_path, home, registry):
    def preset(target, name="Club night.toml"):
        return folder(tmp_path, {name: f'game = "classic"\n[options]\ntarget = {target} # ours'}) / name

    assert run("plugins", "install", preset(50)).out == "Installed the preset Club night: Club night.\n"
    kept = Path(install(preset(60)).partition("kept as ")[2].removesuffix("."))
    assert "target = 50 # ours" in kept.read_text()
    kept_too = Path(install(preset(65)).partition("kept as ")[2].removesuffix("."))
    assert ("target = 50" in kept.read_text(), "target = 60" in kept_too.read_text()) == (True, True)
    with pytest.raises(BadInput, match="target must be"):
        install(preset(0))
    with pytest.raises(BadInput, match="rename the file"):
        install(preset(70, ".hidden.toml"))
    assert find_preset("club night", registry).options["target"] == 65
    remove("club night")  # nothing shows that this one is not the user's own work
    assert set((home / "presets").glob("[!.]*")) == {kept, kept_too, kept.with_suffix(".old3")}
