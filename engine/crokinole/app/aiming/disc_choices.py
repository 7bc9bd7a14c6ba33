"""This module lists the different discs that a person may shoot in one turn."""

from collections.abc import Mapping
from typing import Final

from crokinole.app.aiming.kinds import Kind, kinds_of
from crokinole.messages import join_text, msg
from crokinole.state import State
from crokinole.steps import Pick

_LABELS_BY_PLACE: Final[Mapping[str, str]] = {
    "hand": msg("From hand"),
    "board": msg("From the board"),
    "bowl": msg("From the bowl"),
    "hole": msg("From the hole"),
    "gutter": msg("From the gutter"),
}


class DiscChoices:
    """A `DiscChoices` groups a seat's picks into choices, since those of a kind in one place are alike."""

    def __init__(self, state: State, picks: list[Pick]) -> None:
        self._state, self.picks = state, picks
        first_of_group = {self._group_of(pick): pick for pick in reversed(picks)}
        self.distinct = sorted(first_of_group.values(), key=picks.index)
        self.kinds = kinds_of(picks, state)
        # The number keys take these: the kinds where those are listed, or else the distinct discs.
        self.numbered = [kind.picks[0] for kind in self.kinds] if len(self.kinds) > 1 else self.distinct

    def kind_of(self, chosen: Pick) -> Kind:
        """Return the kind that the disc of `chosen` is of."""
        return next(kind for kind in self.kinds if any(pick.disc == chosen.disc for pick in kind.picks))

    def next_after(self, chosen: Pick) -> Pick:
        """Return the next distinct disc that could be shot after `chosen`, wrapping round to the first."""
        groups = [self._group_of(pick) for pick in self.distinct]
        return self.distinct[(groups.index(self._group_of(chosen)) + 1) % len(groups)]

    def alternatives_to(self, chosen: Pick) -> list[int]:
        """Return the ids of the discs that could be shot instead of `chosen`, one from each set of equals."""
        return [pick.disc for pick in self.distinct if self._group_of(pick) != self._group_of(chosen)]

    def small_print(self, chosen: Pick, device: str, key: str) -> str:
        """Return what shooting `chosen` costs, or its kind, or else how that device takes any other disc.

        `key` is the name of the key that does so on the keyboard.
        """
        if chosen.cost:
            return join_text(": ", [_LABELS_BY_PLACE[self._state.discs[chosen.disc].place], chosen.cost])
        if len(self.kinds) > 1 or chosen.name:
            return msg("Your disc: {kind}", kind=self.kind_of(chosen).name)
        if len(self.distinct) < 2:
            return ""
        if device == "mouse":
            return msg("Or click a disc that glows, to shoot that one.")
        return msg("Or press {key}, to shoot a disc that glows.", key=key if device == "keys" else "Y")

    def _group_of(self, pick: Pick) -> object:
        """Return a grouping key that is equal for interchangeable choices of the disc to shoot."""
        disc = self._state.discs[pick.disc]
        kind = (disc.radius_on(self._state.board), disc.mass, pick.name)
        return disc.id if disc.place == "board" else (disc.place, disc.side, disc.owner, pick.cost, kind)
