"""This module puts together the table of a game with friends in other homes, and that table's menus."""

from crokinole.app.background.thinking import Thinking
from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.friend_ending import FriendEnding
from crokinole.app.menus.friend_pause import FriendPause
from crokinole.app.screens.friends.game import FriendGameScreen
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.table.context import AppContext
from crokinole.app.ui.display import Screen
from crokinole.distance.meeting import Meeting
from crokinole.storage.history import History


def friend_table(
    context: AppContext,
    meeting: Meeting,
    plugins: LiveRegistry,
    thinking: Thinking,
    history: History,
    routes: Routes,
) -> FriendGameScreen:
    """Return the table of a meeting's present game, with this home's people under their present names."""
    live = meeting.live
    assert live

    def make_menu(_: GameScreen) -> Screen:
        if live.game.record.over and not live.unshown:
            return FriendEnding(table, plugins.registry, history, routes)
        return FriendPause(table, plugins, history, routes)

    context.preferences.identify_players(live.game, live.local_seats, history.by_last_played)
    table = FriendGameScreen(context, meeting, thinking, routes, make_menu)
    return table
