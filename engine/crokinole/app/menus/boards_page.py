"""Choosing the board of a game that is being set up, and how fast it is."""

from functools import partial

from crokinole.app.menus.cards import Card, card_rows, cards_across, unplayable_card
from crokinole.app.menus.own_board import OwnBoardPage
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.catalogue.boards import board_listings
from crokinole.catalogue.speeds import SPEEDS
from crokinole.errors import BadInput
from crokinole.look import Look
from crokinole.rules.colours import on_this_board


def speed_row(plan: Plan) -> Row:
    speeds = {friction: name.capitalize() for name, friction in SPEEDS.items()}
    friction = plan.rules.physics.friction
    speeds.setdefault(friction, "As set")
    about = f"How far a disc slides. This board's grip is {friction:g}; House rules can set any other."
    return Chooser("Board's speed", speeds, friction, partial(plan.change, "physics", "friction"), about)


class BoardsPage(Page):
    title = "Choose a board"
    width = 800.0

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan, self._cards = plan, list[Card]()

    def enter(self) -> None:
        self._cards = []
        for name, load in board_listings(self._plan.registry).items():
            try:
                board, _, summary = load()
            except BadInput as error:
                self._cards.append(unplayable_card(name, str(error)))
                continue
            if board == self._plan.rules.board:
                row, self.form.column = divmod(len(self._cards), cards_across(self))
                self.form.focus = f"cards {row}"
            picture = partial(draw_game, on_this_board(Look(), board), 2, board, name)
            detail = f"{board.surface_radius / 5:.0f} cm · {board.post_count or 'no'} posts"
            self._cards.append(Card(board.title, summary, detail, partial(self._pick, name), picture))

    def rows(self) -> list[Row]:
        return card_rows(self._cards, cards_across(self))

    def buttons(self) -> list[Button]:
        about = "Enter the sizes of a board of your own, and how it plays."
        return [
            Button(
                "Add my own board…",
                lambda: self.display.push(OwnBoardPage(self.display, self._plan)),
                help=about,
            )
        ]

    def _pick(self, name: str) -> None:
        self._plan.put_on(name)
        self.back()
