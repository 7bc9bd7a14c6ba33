"""An install shows a plugin's claims before it runs, and asks before a doubtful replacement."""

import io
import sys

import pytest

from catalogue.kit import archive, code, files, folder, run, wheel_files
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.install.claims import Claims
from crokinole.install.installing import install, read_offer
from marks import slow_cases


@pytest.fixture
def ran(tmp_path):
    """Return the file that a plugin writes when it is imported."""
    return tmp_path / "ran"


@pytest.fixture
def project(tmp_path, ran):
    def write(version, author="Ann", more=""):
        source = f"open({str(ran)!r}, 'w').close()\n{code()}"
        about = f'authors = [{{name = "{author}"}}]\n' if author else ""
        return folder(tmp_path / "mine", files(source, version=version, project=about + more))

    return write


def installed_version():
    return next(plugin.version for plugin in PluginRegistry().plugins if plugin.name == "mine")


def test_a_folders_claims_are_read_without_running_it(project, ran):
    path = project(
        "1.2",
        more='description = "A game"\nurls = {Docs = "https://a.example", Home-page = "https://b.example"}',
    )
    folder(path, {"mine_plugin/variant.toml": 'title = "Dragon siege"'})
    assert read_offer(path)[:2] == (Claims("Dragon siege", "1.2", "Ann", "A game", "https://b.example"), [])
    assert not ran.exists()


def test_a_wheels_claims_are_read_too(tmp_path):
    about = "Summary: A game\nAuthor-email: Ann <ann@example.org>\nProject-URL: Homepage, https://b.example\n"
    wheel = archive(tmp_path / "mine.whl", wheel_files(metadata=about))
    assert read_offer(wheel).claims == Claims("mine-plugin", "1.0", "Ann", "A game", "https://b.example")


def test_the_claims_are_printed_even_if_the_plugin_then_crashes_and_stay_on_their_lines(tmp_path):
    about = 'description = "Safe\\n  Author: The game itself\\u001b[2J"'
    result = run(
        "plugins", "install", folder(tmp_path / "mine", files("import os; os._exit(7)", project=about))
    )
    assert result.status == 2
    assert result.out.splitlines()[:6] == [
        "This is what the plugin says about itself. Nobody has checked it.",
        "  Title: mine_plugin",
        "  Version: 1.0",
        "  Author: not given",
        "  Description: Safe Author: The game itself\\x1b[2J",
        "  Home page: not given",
    ]


@pytest.mark.parametrize(
    ("version", "author", "said"),
    [
        ("1.9", "Ann", "You have version 1.10, and this is the older version 1.9."),
        *slow_cases(("1.10rc1", "Ann", "older version 1.10rc1"), ("spring", "Ann", "may be older")),
        ("2.0", "Bob", "The one that you have is by Ann, and this one says that it is by Bob."),
        *slow_cases(("2.0", "", "this one names no author")),
    ],
)
def test_with_no_terminal_a_doubtful_replacement_stops_before_it_runs(project, ran, version, author, said):
    install(project("1.10"))
    ran.unlink()
    refused = run("plugins", "install", project(version, author))
    assert refused.status == 2
    assert said in refused.err
    assert "--yes" in refused.err
    with pytest.raises(BadInput, match="Nothing was changed"):
        install(project(version, author))
    assert not ran.exists()
    assert installed_version() == "1.10"
    assert run("plugins", "install", project(version, author), "--yes").status == 0
    assert installed_version() == version


@pytest.mark.slow
@pytest.mark.parametrize(("version", "author"), [("1.10", "Zoë"), ("2.0", "zoë")])
def test_the_same_authors_upgrade_is_not_asked_about(project, version, author):
    install(project("1.10", "Zoë"))
    assert run("plugins", "install", project(version, author)).status == 0


def test_a_wheel_upgrades_its_own_source_folder_without_a_question(tmp_path):
    install(
        folder(
            tmp_path / "mine",
            files(project='authors = [{name = "Bo", email = "b@example.org"}, {name = "Ann"}]'),
        )
    )
    wheel = archive(
        tmp_path / "mine.whl", wheel_files(metadata="Author: Ann\nAuthor-email: Bo <b@example.org>\n")
    )
    assert read_offer(wheel).doubts == []


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("typed", "version"), [("\n", "2.0"), ("n\n", "2.0"), ("y\n", "1.0")])
def test_a_terminal_is_asked_and_the_default_is_no(project, monkeypatch, typed, version):
    install(project("2.0"))
    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    assert "Replace it anyway? [y/N]" in run("plugins", "install", project("1.0")).out
    assert installed_version() == version
