"""This module chooses the board of a game that is being set up, and how fast that board is."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from crokinole.app.menus.cards import Card, CardRow, card_rows, cards_across, focus_card, unplayable_card
from crokinole.app.menus.deleting import confirm_delete
from crokinole.app.menus.own_board import OwnBoardPage
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, ButtonBar, Row
from crokinole.board import Board
from crokinole.catalogue.boards import NamedBoard, board_listings, board_title, own_boards
from crokinole.catalogue.speeds import SPEEDS
from crokinole.errors import BadInput
from crokinole.look import Look
from crokinole.messages import join_text, msg, plural
from crokinole.rules.colours import with_board_colours
from crokinole.storage.own_boards import delete_board

_SPEED_NAMES: Final[dict[str, str]] = {"dry": msg("Dry"), "waxed": msg("Waxed"), "fast": msg("Fast")}
_EDIT_HELP: Final = msg("Change this board, rename it, delete it, or send it to a friend.")


def speed_row(plan: Plan) -> Row:
    """Return the menu row that chooses the board's friction, by named speed, for the game being set up."""
    speeds = {friction: _SPEED_NAMES[speed] for speed, friction in SPEEDS.items()}
    friction = plan.rules.physics.friction
    speeds.setdefault(friction, msg("As set"))
    about = msg("How far a disc slides. House rules can set any other speed.")
    return Chooser(msg("Board's speed"), speeds, friction, partial(plan.change, "physics", "friction"), about)


def _size_and_posts(board: Board) -> str:
    """Return the line on a board's card that gives the width of its surface and its number of posts."""
    size = msg("{width:.0f} cm", width=board.surface_radius / 5)
    posts = plural("{count} post", "{count} posts", board.post_count) if board.post_count else msg("no posts")
    return join_text(" · ", [size, posts])


class BoardsPage(Page):
    """The `BoardsPage` shows a card for every board, and puts the planned game on the one picked."""

    title = msg("Choose a board")
    width = 800.0

    def __init__(self, display: Display, showcase: Showcase, plan: Plan) -> None:
        super().__init__(display)
        self._showcase, self._plan = showcase, plan
        self._cards: list[Card] = []
        self._own: list[tuple[Card, Button]] = []  # each of the player's boards, with its Edit

    def enter(self) -> None:
        """Make a card for each board, and show the plan's present board and give it the focus."""
        plan, own = self._plan, own_boards()
        self._cards, self._own = [], []
        for name, load in board_listings(plan.registry).items():
            card, is_present = self._card(name, load)
            if name not in own:
                if is_present:
                    focus_card(self, len(self._cards))
                self._cards.append(card)
                continue
            if is_present:
                row, self.form.column = divmod(len(self._own), cards_across(self))
                self.form.focus = f"own {row}"
            edit = Button(msg("Edit or share"), partial(self._edit, own[name]), help=_EDIT_HELP)
            delete = partial(confirm_delete, self, name, partial(delete_board, own[name]))
            self._own.append((card, edit if card.picture else Button(msg("Delete…"), delete)))
        if state := plan.state:
            self._showcase.show(plan.look, state.seats, state.sides, state.board)

    def _card(self, name: str, load: Callable[[], NamedBoard]) -> tuple[Card, bool]:
        """Return the card of the board with that name, and whether the planned game is on that board."""
        try:
            board, _, summary = load()
        except BadInput as error:
            return unplayable_card(name, str(error)), False
        picture = partial(draw_game, with_board_colours(Look(), board), 2, board, name)
        title, choose = board_title(board, self._plan.registry), partial(self._choose_board, name)
        return Card(title, summary, _size_and_posts(board), choose, picture), board == self._plan.rules.board

    def rows(self) -> list[Row]:
        """Return the player's own cards, each over its button, then the others, and the board's speed."""
        across = cards_across(self)
        rows: list[Row] = []
        for row, start in enumerate(range(0, len(self._own), across)):
            cards, buttons = zip(*self._own[start : start + across], strict=True)
            rows += [CardRow(f"own {row}", cards, across), ButtonBar(f"edit {row}", buttons, across)]
        return [*rows, *card_rows(self._cards, across), speed_row(self._plan)]

    def buttons(self) -> list[Button]:
        """Return the button that adds a board of the player's own."""
        about = msg("Enter the sizes of a board of your own, and how it plays.")
        return [
            Button(
                msg("Add my own board…"),
                self._edit,
                help=about,
            )
        ]

    def _edit(self, path: Path | None = None) -> None:
        """Open the page that edits the player's board at `path`, or that adds one."""
        self.display.push(OwnBoardPage(self.display, self._showcase, self._plan, path))

    def _choose_board(self, name: str) -> None:
        """Put the planned game on the board with that name, and close the page."""
        self._plan.choose_board(name)
        self.back()
