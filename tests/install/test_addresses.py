"""Installing from an address. Nothing here connects to anything but its own server on 127.0.0.1."""

import io
import sys
import tarfile
from contextlib import suppress

import pytest

from catalogue.kit import archive, run, wheel_files
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.install import archives, fetching
from crokinole.install.addresses import check_address, target_of
from crokinole.install.progress import Cancelled, Progress
from crokinole.install.sources import download_address, offer_of
from install.serving import PRESET, contents, new_authority, plugin_files, redirect, serving, sha256, stall
from install.test_asking import Terminal
from marks import slow_cases


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """An authority that is trusted besides the system's own. tests/downloads has the system trust one."""
    usual = fetching.tls_context

    def trusting():
        context = usual()
        context.load_verify_locations(tmp_path / "authority.pem")
        return context

    monkeypatch.setattr(fetching, "tls_context", trusting)
    return new_authority(tmp_path / "authority.pem")


def under(top, members):
    return {f"{top}/{name}": text for name, text in members.items()}


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, text in members.items():
            member = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def zipped(members):
    return archive(io.BytesIO(), members).getvalue()


def refusal(home, *words):
    before = contents(home)
    result = run("plugins", "install", *words, "--yes")
    assert (result.status, contents(home)) == (2, before)
    return result.err


@pytest.mark.parametrize(
    ("page", "address", "inner"),
    [
        ("ann/my.game", "ann/my.game/archive/HEAD.zip", ""),
        ("ann/game/?tab=readme#top", "ann/game/archive/HEAD.zip", ""),
        ("ann/game.git", "ann/game/archive/HEAD.zip", ""),
        ("ann/game/tree/dev", "ann/game/archive/dev.zip", ""),
        ("ann/game/tree/main/plugins/one", "ann/game/archive/main.zip", "plugins/one"),
        ("ann/game/releases/tag/v1.2", "ann/game/archive/v1.2.zip", ""),
        ("ann/game/blob/main/rules/short.toml", "ann/game/raw/main/rules/short.toml", ""),
        ("ann/game/releases/download/v1/a.whl", "ann/game/releases/download/v1/a.whl", ""),
        ("ann/game/archive/refs/heads/main.zip", "ann/game/archive/refs/heads/main.zip", ""),
    ],
)
def test_a_page_of_githubs_stands_for_its_archive_or_file(page, address, inner):
    assert target_of(f"https://GitHub.com/{page}") == (f"https://github.com/{address}", inner)


def test_a_host_that_only_looks_like_github_is_left_as_it_is():
    assert target_of("https://github.com.example/ann/game").address == "https://github.com.example/ann/game"


@pytest.mark.parametrize(
    ("address", "source", "said"),
    [
        ("http://club.example/a", "", "plain http"),
        ("http://127.0.0.1.example/a", "", "plain http"),
        ("http://club.example/a", "http://127.0.0.1/", "plain http"),
        ("http://127.0.0.1/a", "https://127.0.0.1/", "plain http"),
        ("https://localhost/a", "https://club.example/", "cannot lead to this one"),
        ("https://club.example@other.example/a", "", "before an @"),
        ("file:///games/a.zip", "", "must be like"),
        ("ftp://club.example/a", "", "must be like"),
        ("https://", "", "must be like"),
        ("https://club.example:port/", "", "must be like"),
    ],
)
def test_an_unsafe_address_is_refused_by_its_text_alone(address, source, said):
    with pytest.raises(BadInput, match=said):
        check_address(address, source)


@pytest.mark.parametrize("address", ["http://127.0.0.1:8/a", "http://[::1]/a", "HTTP://LocalHost/a"])
def test_plain_http_is_allowed_on_the_loopback_address(address):
    assert check_address(address).scheme == "http"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("mine-1.0-py3-none-any.whl", zipped(wheel_files())),
        ("main.zip", zipped(under("game-main", plugin_files()))),
        ("mine-1.0.tar.gz", tarred(under("./mine-1.0", plugin_files()) | {"._mine-1.0": "Finder's"})),
        ("get?id=7", zipped(plugin_files())),
    ],
    ids=["wheel", "zip", "tar", "no suffix"],
)
def test_each_kind_of_archive_installs_over_https_through_a_redirect(authority, name, data):
    with serving(authority) as server:
        server.put(f"/files/{name}", data)
        result = run("plugins", "install", server.put(f"/{name}", redirect(f"files/{name}")), "--yes")
    assert result.status == 0, result.err
    assert "mine" in PluginRegistry().games


def test_a_folder_of_a_repository_is_found_in_its_archive(monkeypatch):
    data = zipped(under("games-main/all/one", plugin_files(author="Bo")) | {"games-main/README.md": ""})
    monkeypatch.setattr(fetching, "fetch", lambda address, *_: fetching.Fetched(data, address))
    page = "https://github.com/bo/games/tree/main/all/"
    assert offer_of(download_address(f"{page}one", Progress())).claims.author == "Bo"
    with pytest.raises(BadInput, match=f"{page}two: it has no folder all/two"):
        offer_of(download_address(f"{page}two", Progress()))


def test_a_preset_needs_no_question_and_is_named_after_its_address(server, home):
    data = b"\xef\xbb\xbf" + PRESET.replace("\n", "\r\n").encode()
    assert run("plugins", "install", server.put("/a/Short%20One.TOML?raw=1", data)).status == 0
    assert (home / "presets" / "short-one.toml").read_bytes() == data


@pytest.mark.parametrize(("typed", "runs"), [(None, False), ("\n", False), *slow_cases(("y\n", True))])
def test_code_is_shown_and_asked_about_before_it_runs(server, tmp_path, monkeypatch, typed, runs):
    address = server.put("/mine.zip", zipped(plugin_files(ran=tmp_path / "ran")))
    monkeypatch.setattr(sys, "stdin", Terminal(typed) if typed else io.StringIO("y\n"))
    result = run("plugins", "install", address)
    assert {"  Author: Ann", f"It comes from {address}"} <= set(result.out.splitlines())
    assert (result.status, "--yes" in result.err) == ((0, False) if typed else (2, True))
    assert ((tmp_path / "ran").exists(), "mine" in PluginRegistry().games) == (runs, runs)
    assert server.asked == ["/mine.zip"]  # what runs is what was shown


def test_a_hash_is_checked_from_the_flag_or_the_address(server, home):
    address, wrong = server.put("/short.toml", PRESET), sha256(b"other")
    assert "not the file that was promised" in refusal(home, address, "--sha256", wrong)
    assert "not the file that was promised" in refusal(home, f"{address}#sha256={wrong}")
    assert "64 of the digits" in refusal(home, address, "--sha256", "abc")
    assert run("plugins", "install", address, "--sha256", sha256(PRESET.encode()).upper()).status == 0


def drip(start):
    def answer(request):
        request.wfile.write(start)
        while not request.server.closing.wait(0.01):
            request.wfile.write(b"P")

    return answer


def endless(request):
    request.begin()
    while not request.server.closing.is_set():
        request.wfile.write(b"P" * 100_000)


def cut_short(request):
    request.begin(**{"Content-Length": 1000})
    request.wfile.write(PRESET.encode())


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (None, "no such file there"),
        (lambda request: request.begin(500), "error 500"),
        ("\n<!DOCTYPE html><html>Sign in", "a web page, not a file"),
        (lambda request: request.begin(**{"Content-Length": 10**12}), "too large: the limit is 3,000,000"),
        (endless, "too large: the limit is 3,000,000"),
        (cut_short, "broke before the whole file had come"),
        (redirect("/mine.zip"), "again and again"),
        (b"PK, but no zip", "cannot be unpacked"),
    ],
)
def test_a_bad_answer_is_named_and_changes_nothing(server, home, monkeypatch, page, said):
    monkeypatch.setattr(archives, "MAX_BYTES", 3_000_000)
    address = server.put("/mine.zip", page)
    error = refusal(home, address)
    assert error.startswith(f"crokinole: {address}: ")
    assert said in error


@pytest.mark.parametrize("page", [stall, drip(b"HTTP/1.0 200 OK\r\n\r\n"), drip(b"HTTP/1.0 200 OK\r\nA: ")])
def test_a_stall_or_a_drip_is_given_up(server, home, monkeypatch, page):
    monkeypatch.setattr(fetching, "STALL_SECONDS", 0.2)
    assert "the download stalled" in refusal(home, server.put("/mine.zip", page))


def test_a_redirect_from_https_to_plain_http_is_not_followed(server, authority, home):
    with serving(authority) as secure:
        address = secure.put("/short.toml", redirect(server.put("/short.toml", PRESET)))
        assert "plain http is not safe" in refusal(home, address)
    assert server.asked == []


@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_a_bad_certificate_is_refused(authority, home, tmp_path, fault):
    how = (authority, ["club.example"]) if fault == "another name" else (new_authority(tmp_path / "other"),)
    with serving(*how) as server:
        assert "certificate cannot be trusted" in refusal(home, server.put("/short.toml", PRESET))
    assert server.asked == []


def test_progress_is_reported_and_a_download_can_be_stopped(server):
    def stop_half_way(received, total):
        progress.is_cancelled = received == 1_000_000

    progress = Progress(stop_half_way)
    with pytest.raises(Cancelled):
        download_address(server.put("/mine.zip", stall), progress)
    assert (progress.received, progress.total) == (1_000_000, 2_000_000)


def test_the_advice_on_a_missing_library_has_the_address(server, home):
    address = server.put("/mine.whl", zipped(wheel_files(metadata="Requires-Dist: nowhere-at-all\n")))
    assert f"pipx inject crokinole {address}" in refusal(home, address)


def link():
    member = tarfile.TarInfo("mine_plugin/link")
    member.type, member.linkname = tarfile.SYMTYPE, "../pyproject.toml"
    return member


@pytest.mark.parametrize(
    ("name", "size", "said"),
    [
        ("../out.py", 0, "leads out"),
        ("a/C:/out.py", 0, "leads out"),
        (link(), 0, "is a link"),
        ("big", 20_000, "too large"),
    ],
)
def test_an_unsafe_tar_is_refused(tmp_path, home, monkeypatch, name, size, said):
    monkeypatch.setattr(archives, "MAX_BYTES", 10_000)
    (tmp_path / "mine.tar.gz").write_bytes(tarred(plugin_files() | {name: "#" * size}))
    assert said in refusal(home, tmp_path / "mine.tar.gz")


def test_a_tar_that_is_cut_anywhere_is_bad_input_and_no_crash(tmp_path):
    data, refused = tarred(plugin_files()), 0
    for size in range(2, len(data), 37):
        (tmp_path / "cut.tgz").write_bytes(data[:size])
        with suppress(BadInput):
            archives.extract(tmp_path / "cut.tgz", tmp_path / "out")
            continue
        refused += 1
    assert refused == len(range(2, len(data), 37))
