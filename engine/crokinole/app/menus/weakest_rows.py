"""This module has the rows of a player's page that name their weakest kind of shot, and lead to its drill."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.rows import Button, Paragraph, Row, TableRow
from crokinole.club.weakest_shot import compare_kinds, shots_needed, weakest_kind
from crokinole.messages import msg, plural
from crokinole.storage.puzzles import KindTally

# Each kind of shot has the name and the title of its drill.
KIND_TITLES: Final = {
    "open-twenties": msg("Open 20s"),
    "take-outs": msg("Take-outs"),
    "hit-and-stick": msg("Hit and stick"),
    "hangers": msg("Hangers"),
    "ricochet-twenties": msg("Ricochet 20s"),
    "doubles": msg("Doubles"),
    "hiding": msg("Hiding"),
}


def weakest_rows(tallies: Mapping[str, KindTally], open_drill: Callable[[str], None]) -> Iterator[Row]:
    """Yield a button for the weakest kind's drill, or a note that it is too early, and then the figures."""
    known = {kind: tallies[kind] for kind in KIND_TITLES if kind in tallies}
    results = compare_kinds(known)
    if weakest := weakest_kind(results):
        why = msg(
            "Made {made} of {tried}. Going by the other shots, about {expected:.0f} should have come off.",
            made=weakest.made,
            tried=weakest.tried,
            expected=weakest.expected,
        )
        drill = partial(open_drill, weakest.kind)
        yield Button(KIND_TITLES[weakest.kind], drill, msg("Play its drill →"), text=why, tint=style.GOLD)
    elif results:
        yield Paragraph(msg("It is too early to tell: so far, no kind of shot is clearly behind the others."))
    else:
        yield Paragraph(
            plural(
                "It is too early to tell. That takes at least {count} more shot in ordinary crokinole.",
                "It is too early to tell. That takes at least {count} more shots in ordinary crokinole.",
                shots_needed(known),
            )
        )
    if results:
        yield TableRow(msg("As lined up"), (msg("Tried"), msg("Made"), msg("Expected")), head=True)
    for result in results:
        figures = (result.tried, result.made, round(result.expected))
        yield TableRow(KIND_TITLES[result.kind], [str(figure) for figure in figures])
