"""This module says in a few words what an action in a club night was, for undoing and redoing it."""

from crokinole.club.night_words import game_label, score_text
from crokinole.messages import msg, plural
from crokinole.nights import log
from crokinole.nights.evening import Evening
from crokinole.nights.log import Action


def action_text(action: Action, evening: Evening) -> str:
    """Return a few words for what was done in an action, such as "Ann v Bob, 6 – 2".

    `evening` is the night with that action in force.
    """
    results = [event for event in action.events if isinstance(event, log.Played | log.Corrected)]
    by_people = [
        event for event in results if not (isinstance(event, log.Played) and event.source == "computer")
    ]
    if len(by_people) > 1:
        return plural("{count} result", "{count} results", len(by_people))
    if any(isinstance(event, log.FileRead) for event in action.events):
        return msg("the changes in the night's file")
    return _event_text((by_people or action.events)[0], evening)


def _event_text(event: log.Event, evening: Evening) -> str:
    """Return a few words for the event with which an action began."""
    match event:
        case log.Played() | log.Corrected():
            fixture = evening.fixtures.get(event.game) or evening.set_aside[event.game]
            game = game_label(evening, fixture)
            if event.result is None:
                return msg("{game} marked as not played", game=game)
            if isinstance(event, log.Corrected):
                return msg("{game} corrected to {score}", game=game, score=score_text(fixture, event.result))
            return msg("{game}, {score}", game=game, score=score_text(fixture, event.result))
        case log.Joined():
            return msg("{name} joining", name=event.entrant.name)
        case log.Renamed():
            return msg("giving the games to {name}", name=event.entrant.name)
        case log.Left() if event.struck:
            return msg("striking out {name}", name=evening.name(event.entrant))
        case log.Left():
            return msg("{name} leaving", name=evening.name(event.entrant))
        case log.Returned():
            return msg("{name} coming back", name=evening.name(event.entrant))
        case log.TimeUp():
            return msg("calling time")
        case log.Amended():
            return msg("the change to the night's details")
        case log.Moved():
            return msg("rearranging the later rounds")
    return msg("making the draw again")
