"""Puts a download together in the current folder, and packs it. `build` runs this."""

import compileall
import plistlib
import py_compile
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Final

from freeze import freeze
from icon import draw_icon
from notices import write_notices

PROJECT: Final = Path(__file__).resolve().parents[1]
MOST_BYTES: Final = 50_000_000
# The oldest system that each runs on comes first.
PLATFORMS: Final = {
    "windows": ("win_amd64",),
    "macos": ("macosx_10_15_x86_64",),
    "linux": ("manylinux2014_x86_64", "manylinux_2_28_x86_64"),
}
_FONTS: Final = ("SourceSansPro-Regular.ttf", "SourceSansPro-Semibold.ttf", "LICENSE.txt")


def main(system: str, folder: str) -> None:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    top = Path("Crokinole").resolve()
    freeze(PLATFORMS[system][0], draw_icon(Path("icon.png"))).rename(top)
    home = top
    if system == "macos":
        home = top / "Crokinole.app" / "Contents" / "Resources"
        _describe_app(home.with_name("Info.plist"), project["version"])
    elif system == "linux":
        shutil.copy("icon.png", top / "Crokinole.png")
    _install_game(home / "lib", system, project["dependencies"])
    write_notices(top / "Licences", home / "lib", system)
    name = Path(folder, f"Crokinole-{project['version']}-{system}")
    # Only a tar is sure to keep the right to run a file on Linux.
    archive = Path(shutil.make_archive(str(name), "gztar" if system == "linux" else "zip", ".", top.name))
    if (size := archive.stat().st_size) > MOST_BYTES:
        archive.unlink()
        sys.exit(f"The download would be {size:,} bytes, and the limit is {MOST_BYTES:,}.")
    print(f"{archive} ({size / 1e6:.1f} MB)")


def _install_game(lib: Path, system: str, needs: list[str]) -> None:
    """As plain files, so that entry points and resources work as they do under pip."""
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--target", str(lib)]
    subprocess.run([*pip, "--no-deps", PROJECT], check=True)
    # pip reads markers for the system that it runs on.
    wanted = [it for it in needs if not it.startswith("panda3d")] + ["colorama"] * (system == "windows")
    platforms = [f"--platform={it}" for it in PLATFORMS[system]]
    shutil.rmtree(lib / "bin")
    subprocess.run([*pip, "--only-binary=:all:", *platforms, *wanted], check=True)
    # Panda3D is frozen, and a plugin that asks for its version must still find it.
    info = lib / f"panda3d-{version('panda3d')}.dist-info"
    info.mkdir()
    for name in ("METADATA", "LICENSE.txt"):
        (info / name).write_text(distribution("panda3d").read_text(name) or "", "utf-8")
    for unused in (lib / "bin", lib / "crokinole_models" / "bake"):
        shutil.rmtree(unused, ignore_errors=True)
    fonts = [it for it in (lib / "font_source_sans_pro" / "files").iterdir() if it.name not in _FONTS]
    for unused in (*fonts, *lib.glob("*.dist-info/direct_url.json"), *lib.glob("*.dist-info/RECORD")):
        unused.unlink()
    # An archive does not keep the exact times by which Python tells that compiled code is fresh.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(lib, ddir="lib", quiet=2, optimize=0, invalidation_mode=unchecked)
    for compiled in list(lib.rglob("*.pyc")):
        compiled.rename(compiled.with_suffix(".opt-1.pyc"))  # the name that a frozen Python looks for


def _describe_app(path: Path, release: str) -> None:
    about = plistlib.loads(path.read_bytes()) | {
        "CFBundleName": "Crokinole",
        "CFBundleDisplayName": "Crokinole",
        "CFBundleIdentifier": "game.crokinole",
        "CFBundleVersion": release,
        "CFBundleShortVersionString": release,
        "LSMinimumSystemVersion": "10.15",
    }
    path.write_bytes(plistlib.dumps(about))


if __name__ == "__main__":
    main(*sys.argv[1:])
