import json
import unicodedata

import pytest
import tomli
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from catalogue.kit import code, registry_with, run
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset, listings, read_preset, save_preset
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.errors import BadInput
from crokinole.files.toml import MAX_BYTES, parse_toml

CLUB = """title = "Café night"
game = "tournament"

[options]
discs_per_side = 8
target = 9
line_call = "base"

[modifiers.one-cheek]
lean_mm = 250
"""
CLASSIC = 'game = "classic"\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        CLUB,
        "\ufeff" + CLUB.replace("\n", "\r\n"),
        CLUB.replace("tournament", "Tournament").replace("one-cheek", "One-Cheek").replace("base", "BASE"),
        CLUB.replace("= 9", "= 9.0").replace("250", "250.0"),
        "format = 1\n" + CLUB.rstrip(),
    ],
    ids=["clean", "windows", "letter case", "decimals", "versioned"],
)
def test_a_file_as_people_save_it_gives_the_same_rules(text, tmp_path, registry):
    preset = find_preset(str(write(tmp_path / "my rules" / "café night.TOML", text)), registry)
    assert (preset.title, preset.game) == ("Café night", "tournament")
    assert (
        json.dumps([preset.options[key] for key in ("discs_per_side", "target", "line_call")])
        == '[8, 9, "base"]'
    )
    assert preset.modifiers["one-cheek"]["lean_mm"] == 250
    assert preset.modifiers["one-cheek"]["chair_mm"] == 620


def test_flags_go_over_the_preset_and_the_preset_over_the_defaults(tmp_path):
    flags = ["--set", "target=3", "--set", "one-cheek.easy_deg=10", "--set", "physics.friction=.1"]
    ran = run("options", write(tmp_path / "club.toml", CLUB), "--with", "ONE-CHEEK", *flags)
    table = tomli.loads(ran.out)
    assert [table["options"][key] for key in ("target", "discs_per_side", "teams")] == [3, 8, True]
    assert [table["modifiers"]["one-cheek"][key] for key in ("easy_deg", "lean_mm", "limit_deg")] == [
        10,
        250,
        50,
    ]
    assert table["physics"]["friction"] == 0.1


WRONG_FILES = [
    (CLASSIC + "[options]\ntraget = 5", "'traget'. Did you mean 'target'?"),
    (CLASSIC + "[option]\ntarget = 5", "Did you mean 'options'?"),
    ('game = "clasic"', "Did you mean 'classic'?"),
    (CLASSIC + "[modifiers.one_cheek]", "Did you mean 'one-cheek'?"),
    (CLASSIC + "[modifiers.one-cheek]\n[modifiers.One-Cheek]", "given twice"),
    (CLASSIC + "[modifiers.zombies]", "is a game, not a modifier"),
    ('game = "one-cheek"', "is a modifier, not a game"),
    (CLASSIC + "target = 5", "target belongs under [options]"),
    (CLASSIC + "[options]\nfriction = 0.1", "friction belongs under [physics]"),
    (CLASSIC + '[options]\ntitle = "x"', "title belongs above the first heading"),
    (CLASSIC + "[options]\ntarget = 0", "target must be a whole number from 1 to 1000, not 0"),
    (CLASSIC + "[options]\ntarget = 1.5", "target must be a whole number"),
    (CLASSIC + "[options]\ntarget = true", "target must be a whole number"),
    (CLASSIC + "[options]\ntarget = 0x" + "f" * 5000, "target is a huge number"),
    (CLASSIC + "options = 0x" + "f" * 5000, "options is a huge number"),
    (CLASSIC + '[options]\nline_call = "edge"', 'line_call must be "outline" or "base"'),
    (CLASSIC + "[physics]\nfriction = nan", "friction must be a number from 0.05 to 0.4, not nan"),
    (CLASSIC + "[modifiers.one-cheek]\neasy_deg = 80", "easy_deg must be at most limit_deg"),
    (CLASSIC + "[options]\nteams = False", "line 3, column 9: 'teams = False'"),
    (CLASSIC + "[options]\ntarget\u00a0= 5", r"'target\xa0= 5'"),
    ((CLASSIC + 'title = "Café"').encode("cp1252"), "line 2 is not UTF-8"),
    (CLASSIC.encode("utf-16"), "line 1 is not UTF-8"),
    ("", "game is missing"),
    (CLASSIC + "format = 3", "upgrade"),
    (CLASSIC + "x = " + "[" * 17 + "]" * 17, "the limit is 16 levels"),
    (CLASSIC + "x = " + "[" * 90_000, "the limit is 16 levels"),
    (CLASSIC + "#" * MAX_BYTES, "the limit is 100,000 bytes"),
]


@pytest.mark.parametrize(("text", "said"), WRONG_FILES, ids=[said for _, said in WRONG_FILES])
def test_a_wrong_file_exits_2_with_its_name_and_the_cause(text, said, tmp_path):
    path = write(tmp_path / "house.toml", text)
    ran = run("simulate", path)
    assert (ran.status, ran.out) == (2, "")
    assert str(path) in ran.err
    assert said in ran.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["classic", "--set", "target"], "KEY=VALUE"),
        (["classic", "--set", "target=5\nteams=false"], "target must be a whole number"),
        (["classic", "--set", "target=nan"], "target must be a whole number"),
        (["classic", "--set", "target=\udcff"], "target is not UTF-8"),
        (["classic", "--set", "one-cheek.lean_mm=5"], "add --with one-cheek"),
        (["nca", "--set", "lean_mm=5"], "write one-cheek.lean_mm"),
        (["classic", "--with", "one-chek"], "Did you mean 'one-cheek'?"),
        (["classic", "--seats", "novice"], "takes 2, 3 or 4 seats, not 1"),
        (["cuthroat"], "Did you mean 'cutthroat'?"),
        (["x" * 5000], "unknown game or preset"),
        (["missing.toml"], "missing.toml: cannot be read"),
    ],
)
def test_a_wrong_flag_exits_2_with_the_cause(words, said):
    ran = run("simulate", *words)
    assert ran.status == 2
    assert said in ran.err


@pytest.mark.parametrize(
    ("setting", "value"),
    [("target=08", 8), ("target=1e2", 100), ("teams=False", False), ("line_call=Base", "base")],
)
def test_a_value_as_people_type_it(setting, value, registry):
    preset = with_flags(find_preset("classic", registry), [], [setting], registry)
    assert repr(preset.options[setting.partition("=")[0]]) == repr(value)


def test_an_authors_lists_tables_and_choices_are_read_as_strictly():
    body = """
        class Bonus(msgspec.Struct):
            ring: int = 15
        bonuses: tuple[Bonus, ...] = ()
        level: Literal["1", "2"] = "1"
    """
    registry = registry_with(code(body))
    preset = with_flags(find_preset("mine", registry), [], ["bonuses=[{ring = 5.0}]", "level=2"], registry)
    assert (preset.options["bonuses"], preset.options["level"]) == ([{"ring": 5}], "2")
    assert preset_from(parse_toml(preset_text(preset, registry)), registry) == preset
    with pytest.raises(BadInput, match="bonuses: unknown key 'rnig'"):
        with_flags(preset, [], ["bonuses=[{rnig = 5}]"], registry)


def test_the_starter_preset_of_everything_listed_gives_the_same_rules(tmp_path, registry):
    for listing in listings(registry):
        original = listing.load()
        starter = read_preset(write(tmp_path / "starter.toml", run("options", listing.name).out), registry)
        assert starter == replace(original, title=f"My {original.title}", summary="")
    assert "Allowed: a number from 0 to 600.\nlean_mm = 200.0" in run("options", "one-cheek").out


@settings(derandomize=True, max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))
@given(title=st.text(min_size=1, max_size=200).map(str.strip).filter(bool))
def test_a_saved_preset_reads_back_whatever_its_title(title, home, registry):
    preset = replace(find_preset("nca", registry), title=title)
    path = save_preset(preset, registry)
    assert path.parent == home / "presets"
    assert find_preset(path.stem, registry) == preset


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Friday club!", "friday-club"),
        ("NCA", "nca-2"),
        ("Classic", "classic-2"),
        ("../..", "preset"),
        ("Con", "con-2"),
    ],
)
def test_a_saved_preset_takes_a_safe_and_free_name(title, name, registry):
    assert (
        save_preset(replace(find_preset("classic", registry), title=title), registry).name == f"{name}.toml"
    )


def test_saving_overwrites_no_other_file_and_does_not_repeat_itself(home, registry):
    theirs = write(home / "presets" / "Club.toml", CLUB)
    preset = replace(find_preset("classic", registry), title="Club")
    assert save_preset(preset, registry) == save_preset(preset, registry) == home / "presets" / "club-2.toml"
    assert theirs.read_text("utf-8") == CLUB


def test_a_users_preset_goes_by_its_name_however_the_accent_is_spelled(home, registry):
    write(home / "presets" / unicodedata.normalize("NFD", "Café.toml"), CLUB)
    assert find_preset("CAFÉ", registry).title == find_preset("café.toml", registry).title == "Café night"


def test_a_users_preset_comes_before_a_shipped_one_of_its_name_and_the_list_says_so(home, registry):
    path = write(home / "presets" / "nca.toml", CLUB)
    assert find_preset("nca.toml", registry).title == "Café night"
    assert find_preset("nca", registry).title == "Café night"
    assert f"it hides another of that name; rename {path}" in run("list").out
    assert [listing.origin for listing in listings(registry) if listing.name == "nca"] == [str(path)]


def test_the_list_shows_a_broken_preset_beside_the_rest(home):
    write(home / "presets" / "club.toml", CLUB)
    write(home / "presets" / "odd.toml", CLASSIC + "[modifiers.one-cheek]\neasy_deg = 80")
    report = json.loads(run("list", "--json").out)
    presets = {it["name"]: it for it in report["presets"]}
    assert {"classic", "tournament", "zombies"} <= {it["name"] for it in report["games"]}
    assert [it["name"] for it in report["modifiers"]] == ["one-cheek", "shot-clock"]
    assert (presets["club"]["game"], presets["club"]["error"]) == ("tournament", None)
    assert "odd.toml: one-cheek: easy_deg" in presets["odd"]["error"]
