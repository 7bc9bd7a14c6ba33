"""The downloads, as `desktop/build` left them in the folder that DOWNLOADS names. `.ci/run` runs these."""

import os
import subprocess
from pathlib import Path

import pytest

from downloads.unpacked import Unpacked


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    def unpacked(system):
        (archive,) = Path(os.environ["DOWNLOADS"]).glob(f"Crokinole-*-{system}.*")
        assert archive.stat().st_size <= 60_000_000
        folder = tmp_path_factory.mktemp(system) / "Mes jeux préférés"
        folder.mkdir()
        unpacker = ["unzip", "-q"] if archive.suffix == ".zip" else ["tar", "xf"]
        subprocess.run([*unpacker, archive.absolute()], cwd=folder, check=True)
        return folder / "Crokinole"

    return unpacked


@pytest.fixture(scope="session", params=["linux", "windows"])
def installed(request, unpack):
    return request.param, unpack(request.param)


@pytest.fixture
def download(installed, tmp_path, display):
    it = Unpacked(*installed, tmp_path)
    yield it
    it.stop()
