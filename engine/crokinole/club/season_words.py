"""This module says, in a child's words, where one of the season's nights stands."""

from itertools import pairwise
from typing import Final

from crokinole.club.fixtures import PERSON_ENTRANT
from crokinole.club.night_words import stage_name
from crokinole.club.season import Event, events, place_in
from crokinole.messages import msg
from crokinole.nights.evening import Evening
from crokinole.nights.log import FINAL, Fixture
from crokinole.play.record import Player
from crokinole.players.opponents import opponents

# The four levels have no style of play to describe.
_ABOUT_LEVELS: Final = {
    "novice": msg("Is still learning, and keeps it simple."),
    "club": msg("Plays a sound, steady game."),
    "expert": msg("Thinks ahead, and seldom misses."),
    "champion": msg("The strongest player of all."),
}


def name_of(evening: Evening, entrant: int) -> str:
    """Return an entrant's name, or "You" for a person who gave none."""
    return evening.entrants[entrant].players[0].name or msg("You")


def about(player: Player) -> str:
    """Return a line about how a computer plays."""
    opponent = opponents().get(player.level)
    return (opponent and opponent.about) or _ABOUT_LEVELS.get(player.level, "")


def game_heading(evening: Evening, fixture: Fixture) -> str:
    """Return which of the person's games this is, such as "Game 2 of 3" or "The final"."""
    if fixture.stage == "shoot-out":
        return msg("A shoot-out: most 20s wins")
    if fixture.stage == "playoff":
        return stage_name(evening, fixture)
    own = [game for game in evening.schedule if game.stage == "pool" and PERSON_ENTRANT in game.sides]
    played = sum(game.key in evening.results for game in own)
    return msg("Game {number} of {total}", number=played + 1, total=len(own))


def goal(event: Event) -> str:
    """Return the sentence that says what it takes to go up from a night."""
    if not event.playoff:
        return msg("Finish in the top {place} to go up.", place=event.place)
    if event.place == 1:
        return msg("Make the top {places}, then win the semi-final and the final.", places=event.playoff)
    if event.playoff > event.place:
        return msg("Make the top {places}, then win your semi-final to go up.", places=event.playoff)
    return msg("Finish in the top {places} to reach the final and go up.", places=event.playoff)


def playoff_note(evening: Evening, entrant: int) -> str:
    """Return how far an entrant has come in the playoff, which counts before points, or "" if not in it."""
    ties = [number for number, tie in evening.ties.items() if entrant in tie.sides]
    if not ties:
        return ""
    if evening.winner == entrant:
        return msg("won the final")
    return msg("finalist") if FINAL in ties else msg("semi-finalist")


def verdict(evening: Evening, event: Event) -> tuple[str, str]:
    """Return a headline and a line for a night that is over, or that the person gave up."""
    place, season = place_in(evening), events()
    if not place:
        return msg("Another night, then"), msg("You gave up this night, so it does not count.")
    if place > event.place:
        headline = msg("So close!") if place == event.place + 1 else msg("Not this time")
        return headline, msg("Everybody has a night like that. They will all be here for another try.")
    if event == season[-1]:
        return msg("You have won the season!"), msg("The championship cup is yours.")
    later = [after.title for before, after in pairwise(season) if before == event]
    onward = msg("You are through to “{event}”.", event=later[0]) if later else ""
    return msg("You win the night!") if place == 1 else msg("You are going up!"), onward
