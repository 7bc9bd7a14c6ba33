import json
import subprocess
import sys

import pytest

from themes.making import EXAMPLES, theme_at


def plugins(*words):
    command = [sys.executable, "-m", "crokinole", "plugins", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)


@pytest.mark.slow
def test_a_theme_is_checked_installed_listed_and_removed_with_no_question(home):
    broken = theme_at(home / "themes" / "bad", 'title = "A"\nboard = "a.png"')
    assert "Frozen pond passed" in plugins("check", EXAMPLES / "frozen-pond").stdout
    refusal = plugins("check", broken)
    assert refusal.returncode
    assert "a.png: This file is missing" in refusal.stderr
    assert plugins("install", EXAMPLES / "frozen-pond").stdout == "Installed the theme Frozen pond.\n"
    assert json.loads(plugins("list", "--json").stdout)["themes"] == [
        {"name": "frozen-pond", "title": "Frozen pond", "version": "1.0", "error": None},
        {"name": "bad", "title": None, "version": None, "error": "a.png: This file is missing."},
    ]
    assert plugins("remove", "frozen-pond").stdout == "Removed the theme frozen-pond.\n"
    last = plugins("list").stdout.splitlines()[-1]
    assert last.split(maxsplit=2) == ["bad", "theme", "ERROR: a.png: This file is missing."]
