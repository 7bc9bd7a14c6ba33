"""The downloads, as `desktop/build` left them in the folder that DOWNLOADS names. `.ci/run` runs these."""

import os
import subprocess
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from downloads.unpacked import Unpacked


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    @cache
    def unpacked(system):
        (archive,) = Path(os.environ["DOWNLOADS"]).glob(f"Crokinole-*-{system}.*")
        assert archive.stat().st_size <= 60_000_000
        folder = tmp_path_factory.mktemp(system) / "Mes jeux préférés"
        folder.mkdir()
        unpacker = ["unzip", "-q"] if archive.suffix == ".zip" else ["tar", "xf"]
        subprocess.run([*unpacker, archive.absolute()], cwd=folder, check=True)
        return folder / "Crokinole"

    return unpacked


@pytest.fixture
def use(unpack, display):
    """Gives a system's download, to be run in a folder, and stops it after the test."""
    with ExitStack() as stack:

        def used(system, scratch):
            scratch.mkdir(exist_ok=True)
            download = Unpacked(system, unpack(system), scratch)
            stack.callback(download.stop)
            return download

        yield used


@pytest.fixture(params=["linux", "windows"])
def download(request, use, tmp_path):
    return use(request.param, tmp_path)


@pytest.fixture
def linux(use, tmp_path):
    return use("linux", tmp_path)
