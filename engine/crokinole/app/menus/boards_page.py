"""This module chooses the board of a game that is being set up, and how fast that board is."""

from functools import partial
from typing import Final

from crokinole.app.menus.cards import Card, card_rows, cards_across, focus_card, unplayable_card
from crokinole.app.menus.own_board import OwnBoardPage
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.board import Board
from crokinole.catalogue.boards import board_listings, board_title
from crokinole.catalogue.speeds import SPEEDS
from crokinole.errors import BadInput
from crokinole.look import Look
from crokinole.messages import join_text, msg, plural
from crokinole.rules.colours import with_board_colours

_SPEED_NAMES: Final[dict[str, str]] = {"dry": msg("Dry"), "waxed": msg("Waxed"), "fast": msg("Fast")}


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

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan, self._cards = plan, list[Card]()

    def enter(self) -> None:
        """Make a card for each board, and give the focus to the plan's present board."""
        self._cards = []
        for name, load in board_listings(self._plan.registry).items():
            try:
                board, _, summary = load()
            except BadInput as error:
                self._cards.append(unplayable_card(name, str(error)))
                continue
            if board == self._plan.rules.board:
                focus_card(self, len(self._cards))
            picture = partial(draw_game, with_board_colours(Look(), board), 2, board, name)
            detail = _size_and_posts(board)
            self._cards.append(
                Card(
                    board_title(board, self._plan.registry),
                    summary,
                    detail,
                    partial(self._choose_board, name),
                    picture,
                )
            )

    def rows(self) -> list[Row]:
        """Return the rows of cards, and the board's speed."""
        return [*card_rows(self._cards, cards_across(self)), speed_row(self._plan)]

    def buttons(self) -> list[Button]:
        """Return the button that adds a board of the player's own."""
        about = msg("Enter the sizes of a board of your own, and how it plays.")
        return [
            Button(
                msg("Add my own board…"),
                lambda: self.display.push(OwnBoardPage(self.display, self._plan)),
                help=about,
            )
        ]

    def _choose_board(self, name: str) -> None:
        """Put the planned game on the board with that name, and close the page."""
        self._plan.choose_board(name)
        self.back()
