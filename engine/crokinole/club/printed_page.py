"""This module writes a club night as one HTML page, which needs no other file and is laid out for paper."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from crokinole.club.booklet import Booklet, cut_to_fit
from crokinole.files.folders import write_whole
from crokinole.files.text import printable
from crokinole.messages import msg


def write_page(path: Path, booklet: Booklet, render: Callable[[str], str] = str) -> None:
    """Write a night's booklet as HTML. `render` translates its messages.

    Raise BadInput if it cannot be written.
    """
    import jinja2

    def shown(value: object) -> object:
        if isinstance(value, str) and not hasattr(value, "__html__"):  # the template's own markup has that
            return printable(render(value))
        return "" if value is None else value

    environment = jinja2.Environment(
        autoescape=True,
        finalize=shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.from_string(
        files("crokinole_models").joinpath("club", "night.html").read_text("utf-8")
    )
    labels = {
        "playoff": msg("Playoff"),
        "third_place": msg("Third place"),
        "cross_table": msg("Cross-table"),
        "schedule": msg("Schedule"),
        "schedule_note": msg("Whoever is named first starts, unless it says otherwise."),
        "score_cards": msg("Score cards"),
        "table": msg("Table"),
        "points": msg("Points"),
        "twenties": msg("20s"),
        "sitting_out": msg("Sitting out:"),
    }
    write_whole(path, template.render(night=booklet, labels=labels, cut_to_fit=cut_to_fit).encode())
