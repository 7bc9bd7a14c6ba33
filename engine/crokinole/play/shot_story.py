"""This module tells what a shot achieved, as somebody at the table would and not as a referee."""

from crokinole.messages import join_text, msg, plural
from crokinole.play.record import Entry
from crokinole.rules.effects import first_struck, take_outs
from crokinole.rules.judging import hits, judge, opposing, shooting_side
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import ShotOutcome


def stands_as_usual(before: State, entry: Entry) -> bool:
    """Return whether a shot is valid for the standard reason, which then goes without saying."""
    assert isinstance(entry.outcome, ShotOutcome)
    assert entry.ruling
    return entry.ruling.valid and entry.ruling.reason == judge(before, entry.outcome).reason


def shot_headline(before: State, entry: Entry) -> str:
    """Return a word or two for a valid shot that sank none of the shooter's discs."""
    shot = entry.outcome
    assert isinstance(shot, ShotOutcome)
    if knocked_off := take_outs(before, shot, entry.effects(before)):
        names = {1: msg("Take-out!"), 2: msg("Double take-out!"), 3: msg("Triple take-out!")}
        return names.get(knocked_off, msg("What a take-out!"))
    targets = opposing(before, shooting_side(before, shot.seat, shot.disc))
    if any(first in targets or second in targets for first, second in hits(shot)):
        return msg("A hit!")
    return msg("On the board") if entry.state.discs[shot.disc].place == "board" else msg("No foul")


def shot_story(referee: Referee, before: State, entry: Entry) -> str:
    """Return sentences on which discs a shot sank, removed and brought back, and where its own stayed."""
    shot, effects = entry.outcome, entry.effects(before)
    assert isinstance(shot, ShotOutcome)
    side = shooting_side(before, shot.seat, shot.disc)
    knocked_off = take_outs(before, shot, effects)
    sunk = [disc for disc in effects.sunk if disc.id != shot.disc]
    removed = [disc for disc in effects.removed if disc.id != shot.disc]
    own_sunk, own_lost = (sum(disc.side == side for disc in discs) for discs in (sunk, removed))
    others_sunk, cleared = len(sunk) - own_sunk, len(removed) - own_lost - knocked_off
    returned = len(effects.returned)
    counted = [
        (
            knocked_off,
            plural("It knocked a rival disc off.", "It knocked {count} rival discs off.", knocked_off),
        ),
        (own_sunk, plural("A friendly disc dropped in.", "{count} friendly discs dropped in.", own_sunk)),
        (others_sunk, plural("A rival disc dropped in.", "{count} rival discs dropped in.", others_sunk)),
        (own_lost, plural("A friendly disc was lost.", "{count} friendly discs were lost.", own_lost)),
        (cleared, plural("Another disc left play.", "{count} other discs left play.", cleared)),
        (returned, plural("A disc came back to hand.", "{count} discs came back to hand.", returned)),
    ]
    sentences = [*(words for count, words in counted if count), _fate_of_shot_disc(referee, before, entry)]
    return join_text(" ", sentences)


def _fate_of_shot_disc(referee: Referee, before: State, entry: Entry) -> str:
    """Return a sentence on what became of the disc that was shot, or "" if the rules did something else."""
    shot, after = entry.outcome, entry.state
    assert isinstance(shot, ShotOutcome)
    if any(disc.id == shot.disc for disc in entry.effects(before).sunk):
        if (struck := first_struck(shot)) is None:
            return msg("The shot went straight in.")
        if isinstance(struck, int):
            return msg("The shot went in off another disc.")
        return msg("The shot bounced in.")
    disc = after.discs[shot.disc]
    if disc.place != "board":
        return msg("The shot ended in the gutter.") if disc.place == "gutter" else ""
    counts_discs = not (referee.has_hook("count_board") or referee.has_own_cards(after))
    if counts_discs and (value := referee.value(after, disc)) > 0:
        return msg("The shot stayed on for {value}.", value=value)
    return msg("The shot stayed on the board.")
