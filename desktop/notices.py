"""The licence notices of everything in a download."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import PathDistribution
from pathlib import Path


def write_notices(folder: Path, lib: Path, system: str) -> None:
    """`lib` holds the Python packages, which bring their own. What is compiled in brings none."""
    here = Path(__file__).parent
    shutil.copytree(here / "licences", folder)
    if system != "windows":
        (folder / "Visual-C++-Runtime.txt").unlink()
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    shutil.copyfile(python / "LICENSE.txt", folder / "Python.txt")
    about = (here / "about.txt").read_text("utf-8")
    for info in sorted(lib.glob("*.dist-info")):
        package, name = PathDistribution(info), info.name.partition("-")[0]
        if name == "crokinole":
            continue
        # The typeface keeps its licence beside the letters, and typer keeps Click's beside its copy of that.
        texts = [*_licences_in(info), *_licences_in(lib / name)]
        if not texts:
            sys.exit(f"{package.name} comes with no licence, so it cannot be passed on.")
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(it.read_bytes() for it in texts))
        about += f"  {package.name} {package.version}\n"
    (folder / "About.txt").write_text(about, "utf-8")


def _licences_in(folder: Path) -> list[Path]:
    named = (path for path in folder.rglob("*") if re.match("(?i)licen[cs]e|copying|notice", path.name))
    return sorted(path for path in named if path.is_file() and path.suffix not in (".py", ".pyc"))
