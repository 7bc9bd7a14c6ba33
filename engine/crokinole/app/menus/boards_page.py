"""This module chooses the board of a game that is being set up, and how fast that board is."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from msgspec.structs import replace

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
from crokinole.catalogue.boards import FORMAT, board_listings, board_title, own_boards
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.speeds import SPEEDS
from crokinole.errors import BadInput
from crokinole.files.fields import to_plain_data
from crokinole.look import Look
from crokinole.messages import join_text, msg, plural
from crokinole.motion import Physics
from crokinole.rules.colours import with_board_colours
from crokinole.sharing.keeping import keep_board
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
        listed: list[Board] = []
        for name, load in board_listings(plan.registry).items():
            board: Board | None = None
            try:
                board, _, summary = load()
            except BadInput as error:
                card = unplayable_card(name, str(error))
            else:
                card = self._card(board, name, summary, partial(self._choose_board, name))
                listed.append(board)
            if name not in own:
                if board == plan.rules.board:
                    focus_card(self, len(self._cards))
                self._cards.append(card)
            elif board:
                edit = Button(msg("Edit or share"), partial(self._edit, own[name]), help=_EDIT_HELP)
                self._add_own(board, card, edit)
            else:
                delete = partial(confirm_delete, self, name, partial(delete_board, own[name]))
                self._add_own(None, card, Button(msg("Delete…"), delete))
        for rules in (plan.rules, plan.as_listed or plan.rules):
            if rules.board not in listed:
                listed.append(rules.board)
                about = msg("This board is in these rules, but not among your boards.")
                card = self._card(rules.board, "", about, partial(self._choose_copy, rules))
                keep = Button(msg("Keep this board"), partial(self._keep, rules), help=about)
                self._add_own(rules.board, card, keep)
        if state := plan.state:
            self._showcase.show(plan.look, state.seats, state.sides, state.board)

    def _add_own(self, board: Board | None, card: Card, button: Button) -> None:
        """Add a card that has a button under it, with the focus if the planned game is on its `board`."""
        if board == self._plan.rules.board:
            row, self.form.column = divmod(len(self._own), cards_across(self))
            self.form.focus = f"own {row}"
        self._own.append((card, button))

    def _card(self, board: Board, name: str, summary: str, choose: Callable[[], None]) -> Card:
        """Return the card of a board, with a tick if the planned game is on it."""
        picture = partial(draw_game, with_board_colours(Look(), board), 2, board, name)
        title = board_title(board, self._plan.registry)
        if board == self._plan.rules.board:
            title = join_text(" ", ["✓", title])
        return Card(title, summary, _size_and_posts(board), choose, picture)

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

    def _choose_copy(self, rules: Preset) -> None:
        """Put the planned game on the board that is in these rules, and close the page."""
        if rules.board != self._plan.rules.board:
            self._plan.set_rules(replace(self._plan.rules, board=rules.board, physics=rules.physics))
        self.back()

    def _keep(self, rules: Preset) -> None:
        """Add the board that is in these rules to the player's own, with how it plays."""
        table = {"format": FORMAT.newest} | to_plain_data(rules.board)
        if rules.physics != Physics():
            table["physics"] = to_plain_data(rules.physics)
        kept = keep_board(table, rules.board.title, self._plan.registry)
        if rules.board == self._plan.rules.board:
            self._plan.choose_board(kept.name)  # whose title may have been given a number
        self.enter()
        self.form.news = msg("Saved as {title}.", title=kept.title)

    def _choose_board(self, name: str) -> None:
        """Put the planned game on the board with that name, and close the page."""
        self._plan.choose_board(name)
        self.back()
