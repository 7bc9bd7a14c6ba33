"""This module thinks of what to offer after a game: more of a test after a win, and help after a loss."""

from functools import partial

from crokinole.app.menus.rematch import rematch
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui.rows import Button
from crokinole.catalogue.preset import game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.ladders import suggested_rung
from crokinole.messages import msg
from crokinole.play.characters import character
from crokinole.play.game import random_seed
from crokinole.play.match import match_continues, start_match
from crokinole.play.record import Record
from crokinole.players.opponents import computer_player, opponents


def next_steps(screen: GameScreen, registry: PluginRegistry, routes: Routes) -> list[Button]:
    """Return up to two buttons with something to try after the finished game on `screen`."""
    record, display = screen.game.record, screen.display
    if not record.people_here:
        return []
    # Otherwise the next game is settled, or is for the other homes to agree to.
    is_free = not (record.night or match_continues(record) or record.is_distant)
    buttons = _other_game(screen, registry, routes) if is_free else []
    if not record.won:
        variant = game_of(record.preset, registry)
        learn = partial(routes.learn, variant.name if variant.lessons else "")
        review = Button(msg("See the coach's tips"), lambda: display.push(routes.review(record)))
        buttons += [review, Button(msg("Try a lesson"), lambda: display.push(learn()))]
    return buttons[:2]


def _other_game(screen: GameScreen, registry: PluginRegistry, routes: Routes) -> list[Button]:
    """Return the button for a harder game after a win or an easier one after a loss, if there is one."""
    record = screen.game.record
    if suggestion := suggested_rung(record, registry):
        (rung, harder), title = suggestion, suggestion[0].preset.title
        label = (
            msg("Harder: play {title}", title=title) if harder else msg("Easier: play {title}", title=title)
        )
        return [Button(label, partial(rematch, screen, registry, routes, rung.preset))]
    rivals = _rival_seats(record)
    if not (rivals and (level := next_opponent(record))):
        return []

    def play() -> None:
        players = record.players | dict.fromkeys(rivals, computer_player(level))
        best_of = record.match.best_of if record.match else 1
        game = start_match(record.preset, registry, [*players.values()], random_seed(), best_of, trace=True)
        screen.display.go(routes.game(game))

    name = character(level).name
    label = msg("Harder: play {name}", name=name) if record.won else msg("Easier: play {name}", name=name)
    return [Button(label, play)]


def _rival_seats(record: Record) -> list[str]:
    """Return the seats of the computers that played against the people, if those were all on one side."""
    seats = record.start.seats
    own_sides = {seats[seat] for seat in record.people}
    return [seat for seat, side in seats.items() if side not in own_sides] if len(own_sides) == 1 else []


def next_opponent(record: Record) -> str:
    """Return the computer next above the people's rivals if they won, or next below if they lost.

    Return "" after a draw, or if there is none.
    """
    known = opponents()
    levels = [record.players[seat].level for seat in _rival_seats(record)]
    faced = [known[level].rating for level in levels if level in known]
    if not (faced and record.over) or record.over.winner is None:
        return ""
    if record.won:
        return next((level for level in known if known[level].rating > max(faced)), "")
    return next((level for level in reversed(known) if known[level].rating < min(faced)), "")
