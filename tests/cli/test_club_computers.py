"""`crokinole club` with only computers, and the files that it refuses."""

import csv
import json

import pytest

from catalogue.kit import folder, run


def club_file(tmp_path, head="", names=("=1+1", "Zoë", "C", "D"), more="", variant="nca"):
    players = "".join(f'[[players]]\nname = "{it}"\nlevel = "Novice"\n{more.format(it)}\n' for it in names)
    return (
        folder(tmp_path, {"night.toml": f'variant = "{variant}"\nseed = 4\n{head}\n{players}'}) / "night.toml"
    )


@pytest.mark.parametrize(
    ("variant", "more"),
    [
        pytest.param("short", "", id="short"),
        pytest.param("nca", "", id="singles", marks=pytest.mark.slow),
        pytest.param(
            "nca", 'partner = "{} too"\npartner_level = "dabbler"', id="pairs", marks=pytest.mark.slow
        ),
    ],
)
def test_computers_play_a_night_from_a_file(tmp_path, home, variant, more):
    folder(
        home / "presets", {"short.toml": 'game = "tournament"\noptions = {rounds = 1, discs_per_side = 2}'}
    )
    path = club_file(tmp_path, "playoff = 4\nbest_of = 3", more=more, variant=variant)
    table = tmp_path / "table.csv"
    ran = run("club", path, "--json", "--csv", table)
    report = json.loads(ran.out)
    pool = [it for it in report["games"] if it["stage"] == "pool"]
    for row in report["standings"]:
        own = [(it, it["players"].index(row["name"])) for it in pool if row["name"] in it["players"]]
        assert (len(own), row["points"]) == (3, sum(it["score"][at] for it, at in own))
        assert row["twenties"] == sum(it["twenties"][at] for it, at in own)
    assert report["winner"] == report["games"][-1]["winner"]
    names = [row["name"] for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())]
    assert names == [("'" if name[0] == "=" else "") + name for name in report["places"]]
    assert run("club", path, "--json").out == ran.out


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"names": ("A", "B", "a ")}, "players: the name 'A' is there twice"),
        ({"names": ("A", "B")}, "players: a club night takes 3 to 128"),
        ({"names": map(str, range(129))}, "[[players]]; the limit is 128"),
        ({"names": ("A", "B", " ")}, "name is empty"),
        ({"names": ("A", "Zoë", "Zoe\u0308")}, "is there twice"),
        ({"head": "playoff = 8"}, "playoff: 8 is more than the 4"),
        ({"head": "playoff = 3"}, "playoff must be"),
        ({"head": "best_of = 2"}, "best_of must be"),
        ({"head": "pools = 2"}, "pools:"),
        ({"head": "tables = 0"}, "tables must be"),
        ({"head": "games = 0"}, "games must be"),
        ({"head": "regroup = 1"}, "regroup:"),
        ({"head": 'pairing = "random"'}, "pairing must be"),
        ({"head": 'tie_breaks = ["height"]'}, "unknown tie_breaks 'height'"),
        ({"head": 'tie_breaks = ["twenties", "Twenties"]'}, "tie_breaks: give each at most once"),
        ({"head": "playoff = 2\nthird_place = true"}, "third_place:"),
        ({"head": 'final_variant = "nca-final"'}, "final_variant: there is no final"),
        ({"head": 'playoff = 2\nfinal_variant = "zombies"'}, "final_variant: Zombies cannot be played"),
        ({"more": "left = true"}, "computers do not leave"),
        ({"more": 'partner = "P{}"\npartner_level = "wizard"'}, "partner_level 'wizard'"),
    ],
)
def test_a_night_that_cannot_be_played_is_refused_by_its_key(tmp_path, parts, said):
    ran = run("club", club_file(tmp_path, **parts), "--json")
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_a_game_with_no_opponent_is_refused(tmp_path):
    path = club_file(tmp_path)
    path.write_text(path.read_text("utf-8").replace("nca", "zombies"), "utf-8")
    assert "variant: Zombies cannot be played by two players" in run("club", path, "--json").err
