"""Files go from one home to another, by Share and by Open."""

import gzip
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from cli.running import complaint, run
from crokinole.catalogue.boards import find_board
from crokinole.catalogue.library import find_preset, read_preset
from crokinole.errors import BadInput
from crokinole.exercises.drills import load_drills
from crokinole.exercises.setup import read_setup
from crokinole.files.toml import read_toml
from crokinole.play.record import Match
from crokinole.sharing import unzipping
from crokinole.sharing.opening import MAX_THINGS, NotOpened, Opened, is_plugin, open_file
from crokinole.sharing.packing import board_file, drill_file, game_file, position_file, rules_file
from crokinole.sharing.sending import SharedFile, write_shared
from crokinole.storage.history import History
from crokinole.storage.records import read_record, record_line
from crokinole.themes.library import find_theme
from sharing.kit import BOARD, DRILL, PLUGIN, POSITION, RULES, THEME, at_home, files_in, write, zipped
from themes.making import png

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = FIXTURES / "format-3" / "games" / "zombies.json.gz"
ON_GRANDPAS = 'game = "classic"\nboard = "grandpas"\n'


def kinds(results):
    return sorted(result.kind for result in results if isinstance(result, Opened))


def refused(results):
    return {result.file_name: result.reason for result in results if isinstance(result, NotOpened)}


def one_of_each(tmp_path):
    theme = zipped(tmp_path / "theme.zip", {"theme.toml": THEME}).read_bytes()
    names = ("rules.toml", "board.toml", "drill.toml", "position.toml", "game.json.gz", "theme.zip")
    return dict(zip(names, (RULES, BOARD, DRILL, POSITION, GAME.read_bytes(), theme), strict=True))


def test_whatever_names_a_board_takes_it_along_and_no_comment(tmp_path, home, registry):
    write(home / "boards" / "grandpas.toml", BOARD)
    secret = "# from /home/ana\n"
    rules = write(home / "presets" / "ours.toml", secret + ON_GRANDPAS)
    drill = write(home / "drills" / "two.toml", f'{secret}board = "grandpas"\n{DRILL}')
    position = write(home / "setups" / "tricky.toml", f'{secret}board = "grandpas"\n{POSITION}')
    sent = [
        write_shared(rules_file(read_preset(rules, registry), registry)),
        write_shared(drill_file(drill, registry)),
        write_shared(position_file(read_toml(position), "", registry)),
    ]
    assert not any(b"/home/ana" in path.read_bytes() for path in sent)
    assert [path.name for path in sent] == [
        "ours.rules.toml",
        "doubles-two.drill.toml",
        "tricky.position.toml",
    ]
    with at_home(friend := tmp_path / "friend") as theirs:
        write(friend / "boards" / "grandpas.toml", "post_count = 0")
        assert [kinds(open_file(path, theirs)) for path in sent] == [["rules"], ["drill"], ["position"]]
        setup = read_setup(friend / "setups" / "tricky.toml", theirs)
        for preset in (find_preset("ours", theirs), setup.preset):
            assert (preset.board.rail, preset.board.post_count, preset.physics.friction) == (
                "octagon",
                4,
                0.1,
            )
        assert load_drills(theirs)["doubles-two.toml"].table["board"]["post_count"] == 4
        heavy, neutral = setup.state.discs
        assert (heavy.radius, heavy.mass, neutral.neutral, setup.state.posts) == (20, 2, True, ((-150, 0),))
        assert setup.seed == 4
    # At home they are known again.
    assert not any(result.is_new for path in sent for result in open_file(path, registry))


def test_a_board_plays_the_same_at_a_friends(tmp_path, home):
    sent = write_shared(board_file(read_toml(write(home / "boards" / "grandpas.toml", BOARD))))
    with at_home(tmp_path / "friend") as theirs:
        (opened,) = open_file(sent, theirs)
        board, physics, _ = find_board(opened.name, theirs)
    assert (board.title, board.rail, board.post_count, physics.friction) == ("Grandpa", "octagon", 4, 0.1)


def test_share_overwrites_nothing_and_writes_nothing_twice(downloads):
    write(downloads / "ours.toml", "homework")
    paths = [write_shared(SharedFile("rules", "Ours", ".toml", data)) for data in (b"a", b"b", b"a")]
    assert [path.name for path in paths] == ["ours-2.toml", "ours-3.toml", "ours-2.toml"]
    assert files_in(downloads) == {"ours.toml": b"homework", "ours-2.toml": b"a", "ours-3.toml": b"b"}
    assert write_shared(SharedFile("board", "../..", ".toml", b"")) == downloads / "board.toml"


def test_a_shared_game_has_no_ids_and_counts_for_nobody(tmp_path):
    record = read_record(GAME)
    players = {
        seat: replace(player, person="feedfacefeedface", form=0.4) for seat, player in record.players.items()
    }
    sent = write_shared(
        game_file(replace(record, players=players, night="abcdef12", match=Match("0ddba11", 3)))
    )
    text = gzip.decompress(sent.read_bytes())
    assert not any(private in text for private in (b"feedface", b"abcdef12", b"0ddba11", b'"form":0.4'))
    with at_home(friend := tmp_path / "friend") as theirs:
        (opened,) = open_file(sent, theirs)
        assert read_record(Path(opened.name)).entries == record.entries
        (history := History()).read()
        assert history.games == []
    assert [name.partition("/")[0] for name in files_in(friend)] == ["friends-games"]


def test_my_own_game_is_known_when_it_comes_back(home, registry):
    mine = write(home / "games" / "mine.json.gz", GAME.read_bytes())
    record = read_record(mine)
    halfway = write_shared(game_file(replace(record, entries=record.entries[:3], over=None)))
    (opened,) = open_file(halfway, registry)
    assert (opened.name, opened.is_new) == (str(mine), False)


def test_an_old_record_with_no_date_makes_no_twin(tmp_path, registry):
    old = FIXTURES / "format-1" / "autosave.json.gz"
    copies = (old, shutil.copy(old, tmp_path / "copy.gz"))
    assert [open_file(Path(path), registry)[0].is_new for path in copies] == [True, False]


def test_the_kind_is_told_by_content_and_opening_twice_changes_nothing(tmp_path, home, registry):
    things = one_of_each(tmp_path)
    for number, (name, content) in enumerate(things.items()):
        is_text = isinstance(content, str)
        saved = b"\xef\xbb\xbf" + content.replace("\n", "\r\n").encode() if is_text else content
        assert kinds(open_file(write(tmp_path / f"{number}.TXT", saved), registry)) == [name.split(".")[0]]
    before = files_in(home)
    again = open_file(zipped(tmp_path / "all.zip", things), registry)
    assert (len(again), any(result.is_new for result in again), files_in(home)) == (6, False, before)


@pytest.mark.parametrize(
    ("folder", "text", "change", "title"),
    [
        ("presets", RULES, ("35", "40"), "Kitchen"),
        ("boards", BOARD, ("4", "0"), "Grandpa"),
        ("drills", DRILL, ("220", "200"), "Doubles two"),
        ("setups", POSITION, ("-150", "-160"), "Tricky"),
    ],
    ids=["rules", "board", "drill", "position"],
)
def test_mine_of_the_same_name_stays(tmp_path, home, registry, folder, text, change, title):
    mine, sent = (
        write(home / folder / "Same.TOML", text),
        write(tmp_path / "same.toml", text.replace(*change)),
    )
    for is_new in (True, False):
        (opened,) = open_file(sent, registry)
        assert (opened.name, opened.title, opened.is_new) == ("same-2", f"{title} (2)", is_new)
    assert (mine.read_text("utf-8"), len(files_in(home / folder))) == (text, 2)


def test_nothing_that_is_opened_hides_what_comes_with_the_game(tmp_path, registry):
    open_file(zipped(tmp_path / "a.zip", {"classic.toml": RULES, "octagon.toml": BOARD}), registry)
    assert find_preset("classic", registry).title != "Kitchen" == find_preset("classic-2", registry).title
    assert find_board("octagon", registry).board.post_count == 8


def test_a_friends_version_of_my_theme_is_kept_beside_it(tmp_path, registry):
    for name, text in {"a.zip": THEME, "b.zip": THEME.replace('"cherry"', '"oak"')}.items():
        open_file(zipped(tmp_path / name, {"theme.toml": text}), registry)
    assert [find_theme(name).surface_wood for name in ("cherry", "cherry-2")] == ["cherry", "oak"]


def test_a_finder_zip_with_bad_files_and_code_in_it(tmp_path, home, registry):
    write(home / "boards" / "grandpas.toml", "post_count = 0")
    contents = {
        "Stuff/": "",
        "Stuff/a.toml": ON_GRANDPAS,
        "Stuff/grandpas.toml": BOARD,
        "Stuff\\Pond\\theme.toml": THEME,
        "../../escape.toml": DRILL,
        "Stuff/bad.toml": RULES.replace("35", '"many"'),
        "Stuff/cut.json.gz": GAME.read_bytes()[:500],
        "Stuff/photo.jpg": b"\xff\xd8\xff",
        "Stuff/run.py": "print()",
        "Stuff/inner.zip": zipped(tmp_path / "inner.zip", {"b.toml": RULES}).read_bytes(),
        "Stuff/x.whl": zipped(tmp_path / "x.whl", {"x-1.dist-info/WHEEL": "", "x.py": ""}).read_bytes(),
        **{f"Stuff/plugin/{name}": text for name, text in (PLUGIN | {"presets/p.toml": RULES}).items()},
        **dict.fromkeys(("Stuff/.DS_Store", "__MACOSX/Stuff/._a.toml", "Stuff/Thumbs.db"), b"\0\5"),
    }
    sent = zipped(tmp_path / "in" / "Archive.zip", contents)
    assert not is_plugin(sent)
    results = open_file(sent, registry)
    assert kinds(results) == ["board", "drill", "rules", "theme"]
    reasons = refused(results)
    assert sorted(reasons) == [
        "bad.toml",
        "cut.json.gz",
        "inner.zip",
        "photo.jpg",
        "plugin",
        "run.py",
        "x.whl",
    ]
    assert all("a program" in reasons[name] for name in ("plugin", "run.py", "x.whl"))
    assert "target" in reasons["bad.toml"]
    assert not any(str(home) in reason for reason in reasons.values())
    rules = next(result for result in results if isinstance(result, Opened) and result.kind == "rules")
    assert rules.summary.startswith("Classic · Board: Grandpa · Changed: ")
    assert find_preset("a", registry).board.post_count == 4  # the board that came with it, not mine
    assert {name.partition("/")[0] for name in files_in(home)} == {"boards", "drills", "presets", "themes"}
    assert not list(home.glob(".unpacking*"))


@pytest.mark.parametrize("folder", ["", "Stuff/"])
def test_a_theme_does_not_swallow_what_lies_beside_it(tmp_path, registry, folder):
    files = {"theme.toml": f'{THEME}board = "cat.png"', "cat.png": png(), "kitchen.toml": RULES}
    sent = zipped(tmp_path / "a.zip", {folder + name: content for name, content in files.items()})
    results = open_file(sent, registry)
    assert (kinds(results), refused(results)) == (["rules", "theme"], {})
    assert find_theme("cherry").board


def test_a_damaged_member_loses_no_other(tmp_path, registry):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.toml", RULES)
        archive.writestr("b.toml", BOARD)
    path.write_bytes(path.read_bytes().replace(b"Kitchen", b"Kitchex"))
    results = open_file(path, registry)
    assert (kinds(results), list(refused(results))) == (["board"], ["a.toml"])


def test_a_file_that_is_cut_short_is_to_be_asked_for_again(tmp_path, registry):
    advice = "It is damaged or cut short. Ask for it to be sent again."
    for whole in (GAME.read_bytes(), gzip.decompress(GAME.read_bytes())):
        assert refused(open_file(write(tmp_path / "cut", whole[:500]), registry)) == {"cut": advice}
    whole = zipped(tmp_path / "a.zip", {"a.toml": RULES}).read_bytes()
    with pytest.raises(BadInput, match=advice):
        open_file(write(tmp_path / "cut", whole[:60]), registry)
    (foreign,) = open_file(write(tmp_path / "package.json", '{"name": "x"}'), registry)
    assert "not a game" in foreign.reason


def test_received_rules_give_the_values_that_are_changed(tmp_path, registry):
    (opened,) = open_file(write(tmp_path / "a.toml", RULES), registry)
    assert "set to “35" in opened.summary


def test_limits_are_met_before_anything_is_kept(tmp_path, home, registry, monkeypatch):
    many = {f"{number}.toml": f"title = '{number}'\nrail = 'round'" for number in range(MAX_THINGS + 1)}
    with pytest.raises(BadInput, match="100 things"):
        open_file(zipped(tmp_path / "many.zip", many), registry)
    monkeypatch.setattr(unzipping, "MAX_BYTES", 10_000)
    with pytest.raises(BadInput, match="too large"):
        open_file(zipped(tmp_path / "big.zip", {"a.toml": RULES, "b": bytes(10_001)}), registry)
    assert files_in(home) == {}


def test_each_form_of_a_plugin_is_known_for_one(tmp_path):
    for name, text in PLUGIN.items():
        write(tmp_path / "x" / name, text)
    with tarfile.open(tmp_path / "x.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "x", "x")
    finder = {f"x/{name}": text for name, text in PLUGIN.items()} | {"__MACOSX/x/._x.py": ""}
    archives = [zipped(tmp_path / "a.zip", PLUGIN), zipped(tmp_path / "b.zip", finder), tmp_path / "x.tar.gz"]
    assert all(map(is_plugin, [*archives, tmp_path / "x", tmp_path / "x" / "pyproject.toml"]))
    assert not any(map(is_plugin, [GAME, tmp_path, tmp_path / "gone"]))
    assert "plugins install" in complaint("open", archives[0], "--no-window")


def test_a_missing_plugin_is_named_for_rules_and_for_a_game(tmp_path, home, registry):
    needs = 'game = "moon"\n[modifiers.fog]\n[plugins]\n'
    needs += 'moon = {name = "lunar", version = "2"}\nfog = {name = "mist"}'
    record = record_line(read_record(GAME)).replace(b'"built_in":true', b'"built_in":false')
    game, rules = open_file(zipped(tmp_path / "a.zip", {"b.toml": needs, "a.json": record}), registry)
    assert (game.lacking, rules.lacking) == (("zombies",), ("lunar", "mist"))
    assert "lunar 2" in rules.reason
    assert files_in(home) == {}


def test_the_command_says_what_it_kept_and_how_to_use_it(tmp_path):
    ran = run(
        "open", zipped(tmp_path / "all.zip", one_of_each(tmp_path) | {"notes.txt": "Hi!"}), "--no-window"
    )
    assert (ran.code, len(ran.out.splitlines()), "notes.txt" in ran.err) == (0, 6, True)
    assert 'Kept the house rules "Kitchen". Play with: crokinole play rules' in ran.out
    assert "--set board=board" in ran.out
    assert "35" in run("rules", "rules", "--set", "board=board").out


def test_the_command_names_a_fault_and_a_gallerys_plugin(tmp_path):
    assert "cannot be read" in complaint("open", tmp_path / "gone.toml")
    assert "line 1" in complaint("open", write(tmp_path / "a.toml", "game = "))
    assert "not house rules" in complaint("open", write(tmp_path / "empty", ""))
    assert "club night" in complaint("open", write(tmp_path / "night.toml", "[[players]]\nname = 'Ana'"))
    needs = write(tmp_path / "b.toml", 'game = "shepherd"')
    assert "crokinole plugins install shepherd" in complaint("open", needs, "--no-window")
