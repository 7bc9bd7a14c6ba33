"""The shelf of a running program, in which plugins come and go."""

from crokinole.catalogue.shelf import Shelf


class LiveShelf:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def reload(self) -> Shelf:
        """Look for plugins again."""
        self.shelf = Shelf()
        return self.shelf
