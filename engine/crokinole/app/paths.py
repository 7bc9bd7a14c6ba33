"""Paths as Panda3D takes them."""

from importlib.resources import files

from panda3d.core import Filename


def resource(package: str, *names: str) -> Filename:
    """A file of that package."""
    path = Filename.from_os_specific(str(files(package).joinpath(*names)))
    # Windows opens a path in any case, and Panda3D then refuses it in silence.
    path.make_true_case()
    return path


def typeface(bold: bool) -> Filename:
    """Return the file of the game's typeface."""
    return resource("font_source_sans_pro", "files", f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf")
