"""A game's goings-on in a player's words, for the window and the terminal alike."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Final

from crokinole.files.toml import parse_toml
from crokinole.look import Look
from crokinole.messages import translatable
from crokinole.play.match import match_winner, results_of, wins
from crokinole.play.record import HUMAN, Entry, Player, Record
from crokinole.play.stroke import PlayedStroke
from crokinole.rules.prompts import either
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Choice, Over, ShotOutcome

AIDS: Final = {"none": "no aids", "line": "aim line", "contact": "first contact", "path": "whole path"}


@cache
def _computer_titles() -> dict[str, str]:
    """Return the title of each computer level and each opponent of the season, by its id."""
    tables = parse_toml(files("crokinole_models").joinpath("club", "opponents.toml").read_text("utf-8"))
    return {level: translatable(table["title"]) for level, table in tables.items()}


def level_name(level: str) -> str:
    """Return the name that players see for a computer's level, or for one of the season's opponents."""
    # A record from a later release may have a level that this one has no title for.
    return _computer_titles().get(level) or level.capitalize()


def is_you(record: Record, seat: str) -> bool:
    """Return whether `seat` has the game's only person and they have no name, so they are called "you"."""
    player = record.players[seat]
    return player.level == HUMAN and not player.name and len(record.people) == 1


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def player_name(record: Record, seat: str) -> str:
    player = record.players[seat]
    if player.name:
        return player.name
    if player.level == HUMAN:
        return "You" if len(record.people) == 1 else seat.capitalize()
    alike = [it for it in record.players.values() if it.level == player.level]
    return player.level.capitalize() if len(alike) == 1 else f"{player.level.capitalize()} ({seat})"


def how_played(record: Record) -> str:
    """The people's hands and aids, such as "real hand, aim line". One who changed them has them all."""
    said = {}
    for seat in record.people:
        used: list[Player | PlayedStroke] = [
            it.stroke
            for it in record.entries
            if it.stroke and isinstance(it.outcome, ShotOutcome) and it.outcome.seat == seat
        ]
        used = used or [record.players[seat]]
        hands = dict.fromkeys(it.hand for it in used if it.hand)
        aids = dict.fromkeys(AIDS[it.aids] for it in used if it.aids)
        said[seat] = ", ".join([f"{either(hands, 'and')} hand", *aids] if hands else aids)
    if len(set(said.values())) == 1:
        return next(iter(said.values()))
    return "; ".join(f"{player_name(record, seat)}: {words}" for seat, words in said.items())


def choice_words(choice: Choice, names: Mapping[str, str]) -> str:
    return (
        f"{names.get(choice.seat, choice.seat.capitalize())}: {choice.text}" if choice.seat else choice.text
    )


def verdict(over: Over, look: Look) -> str:
    return over.text or ("A draw" if over.winner is None else f"{look.sides[over.winner].name} wins")


def match_line(record: Record, look: Look) -> str:
    """How the game's match stands, if it is part of one."""
    if not record.match:
        return ""
    results, best_of = results_of(record), record.match.best_of
    won, winner = wins(results), match_winner(results, best_of)
    ahead, figures = look.sides[won.index(max(won))].name, f"{max(won)}–{min(won)}"
    if winner is not None:
        return f"{ahead} wins the match {figures}"
    standing = (
        f"{ahead} leads {figures}" if won[0] != won[1] else f"level at {figures}" if results else "game 1"
    )
    return f"Best of {best_of}: {standing}"


def by_side(numbers: Iterable[int], referee: Referee, state: State) -> str:
    """Of the sides that have a score card."""
    look, shown = referee.look(state), carded(referee, state)
    return ", ".join(f"{look.sides[side].name} {it}" for side, it in enumerate(numbers) if side in shown)


def scores(referee: Referee, state: State) -> str:
    """Return the big figure of each score card, such as "Red 45, Blue 20", or nothing if no score is kept."""
    if not (state.rounds or any(state.score) or referee.has_own_cards(state)):
        return ""
    look = referee.look(state)
    return ", ".join(f"{look.sides[card.side].name} {card.score}" for card in referee.cards(state))


def carded(referee: Referee, state: State) -> list[int]:
    """The sides that a player is told about: a solitaire may have discs that belong to no opponent."""
    return sorted({card.side for card in referee.cards(state)} or range(state.sides))


def consequences(before: State, entry: Entry, look: Look) -> str:
    """Which discs a shot sank, lost and saved."""
    effects, said = entry.effects(before), []
    for side in range(before.sides):
        sunk, lost = effects.twenties(side), effects.lost(side)
        back = sum(disc.side == side for disc in effects.returned)
        events = [
            "a 20" if sunk == 1 else f"{sunk} 20s" if sunk else "",
            f"{lost} to the gutter" if lost else "",
            f"{back} back from the gutter" if back else "",
        ]
        if any(events):
            said.append(f"{look.sides[side].name}: {', '.join(filter(None, events))}.")
    return " ".join(said)
