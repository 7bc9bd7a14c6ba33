"""This module gives a strong player's reasons for a shot: the hammer, the 20s, and what the shot leaves.

The hammer is the last shot of a round. These reasons hold only in a game that adds up its discs.
"""

from typing import Final

from crokinole.messages import msg, plural
from crokinole.players.chances import RoundChances
from crokinole.players.shot_names import is_double
from crokinole.players.terms import Terms
from crokinole.players.tries import Tries, Try

_FEW_SHOTS: Final = 5  # still to come in the round; from here on, a player counts them


def what_is_at_stake(tries: Tries, terms: Terms, chances: RoundChances | None) -> list[str]:
    """Return the sentences that must come first: a round that is decided, a need, or its last shot."""
    if not terms.is_ordinary or terms.state.sides != 2 or not tries.usually(lambda one: not one.comes_back):
        return []
    lead, is_last = _lead(terms.tally, terms.side), not terms.shots_to_come
    standing = [_before_last_shot(lead)] if is_last else []
    if not chances or tries.share(lambda one: one.comes_back):
        return standing
    if_it_matters = standing if terms.pays_for_margin else []
    if chances.loss == 1 and terms.is_lost_for(terms.side):
        return [msg("The round is already lost."), *if_it_matters]
    if chances.win == 1 and terms.is_lost_for(1 - terms.side):
        return [msg("The round is already won."), *if_it_matters]
    if terms.best_lead_without_twenty < 0 and terms.has_bounds and not terms.is_lost_for(terms.side):
        if is_last:
            return [
                msg(
                    "This is the round's last shot, and you are {points} behind: you need a 20.", points=-lead
                )
            ]
        return [msg("You need a 20 to save the round.")]
    if terms.best_lead_without_twenty == 0 and terms.has_bounds:
        return [*standing, msg("You need a 20 to win the round.")]
    return standing


def why_now(tries: Tries, terms: Terms) -> list[str]:
    """Return sentences on why a shot suits the state of the round, the most telling first."""
    if not terms.is_ordinary or terms.state.sides != 2:
        return []
    if not tries.usually(lambda one: not one.comes_back):
        return []  # a disc that comes back changes who has the hammer, and the shots left
    to_come = terms.shots_to_come
    if not to_come:
        return _at_last_shot(terms)
    if to_come == [1 - terms.side]:
        return [_before_their_hammer(tries, terms), _what_it_leaves(tries, terms)]
    if not tries.usually(lambda one: one.valid) or to_come[0] == terms.side:
        return [_shots_left(terms)]
    plan = _by_twenties(tries, terms) or _by_hammer(tries, terms)
    return [plan, _what_it_leaves(tries, terms), _shots_left(terms)]


def _lead(tally: tuple[int, ...], side: int) -> int:
    """Return by how much `side` leads the only other side."""
    return tally[side] - tally[1 - side]


def _before_last_shot(lead: int) -> str:
    """Return the sentence that says how the count stands before the last shot of the round."""
    if lead < 0:
        return msg("This is the round's last shot, and you are {points} behind.", points=-lead)
    if lead == 0:
        return msg("This is the round's last shot, and the count is level.")
    return msg("This is the round's last shot, and you are {points} ahead.", points=lead)


def _at_last_shot(terms: Terms) -> list[str]:
    """Return any sentence on what the margin is worth at the last shot of the round."""
    if terms.pays_for_margin:
        return [msg("Every point of the margin counts.")]
    return [msg("Any lead wins the round.")] if _lead(terms.tally, terms.side) > 0 else []


def _before_their_hammer(tries: Tries, terms: Terms) -> str:
    """Return the sentence on the count that the opponent's last shot will face."""
    lead = _lead(tries.perfect.tally, terms.side)
    if lead < 0 or not tries.usually(lambda one: _lead(one.tally, terms.side) == lead):
        return msg("Only their hammer is still to come.")
    if lead == 0:
        return msg("You should be level, with only their hammer to come.")
    return msg("You should be {points} ahead, with only their hammer to come.", points=lead)


def _by_twenties(tries: Tries, terms: Terms) -> str:
    """Return the plan that the count of 20s calls for, if the shot follows it."""
    ours, theirs = (len(terms.state.discs_at("bowl", side)) for side in (terms.side, 1 - terms.side))
    if ours == theirs or not terms.says_twenty:
        return ""
    counts, is_for_twenty = {"ours": ours, "theirs": theirs}, tries.promises(lambda one: one.twenty)
    if ours < theirs:
        if is_for_twenty:
            return msg("You trail {ours} to {theirs} on 20s, so take the chance.", **counts)
        if tries.usually(lambda one: one.ours_left) and not tries.perfect.twenty:
            return msg("You trail {ours} to {theirs} on 20s, so keep a disc in play.", **counts)
        return msg("You trail {ours} to {theirs} on 20s.", **counts)
    if not is_for_twenty and tries.usually(lambda one: _is_safe_lead(one, terms)):
        if tries.usually(lambda one: not one.ours_left + one.theirs_left):
            return msg("You lead {ours} to {theirs} on 20s, so a clear board suits you.", **counts)
        if tries.usually(lambda one: one.is_centre_clear) and not tries.perfect.twenty:
            return msg("You lead {ours} to {theirs} on 20s, so keep the play away from the hole.", **counts)
        if tries.usually(lambda one: one.taken_out):
            return msg("You lead {ours} to {theirs} on 20s, so trading discs suits you.", **counts)
    return msg("You lead {ours} to {theirs} on 20s.", **counts)


def _by_hammer(tries: Tries, terms: Terms) -> str:
    """Return who has the hammer, with the plan that this calls for if the shot follows it."""
    is_bold = tries.promises(lambda one: one.twenty or is_double(one)) or tries.usually(
        lambda one: one.hidden
    )
    if terms.shots_to_come[-1] != terms.side:
        if is_bold and tries.perfect.struck and _lead(terms.tally, terms.side) <= 0:
            return msg("They have the hammer, so trading discs is not enough.")
        return msg("They have the hammer.")
    if not is_bold and tries.usually(lambda one: one.taken_out and _is_safe_lead(one, terms)):
        return msg("You have the hammer, so trading discs suits you.")
    return msg("You have the hammer.")


def _is_safe_lead(one: Try, terms: Terms) -> bool:
    """Return whether a try left the side level or ahead, with no opposing disc on the board."""
    return not one.theirs_left and _lead(one.tally, terms.side) >= 0


def _shots_left(terms: Terms) -> str:
    """Return the sentence on how many shots are left, once there are few."""
    to_come = terms.shots_to_come
    if len(to_come) > _FEW_SHOTS:
        return ""
    ours = to_come.count(terms.side)
    return plural(
        "After this you have {count} shot left, and they have {theirs}.",
        "After this you have {count} shots left, and they have {theirs}.",
        ours,
        theirs=len(to_come) - ours,
    )


def _what_it_leaves(tries: Tries, terms: Terms) -> str:
    """Return the sentence on the shot that the opponent is left with, if the standard rules judge it."""
    if terms.referee.has_hook("judge_shot") or tries.perfect.twenty:
        return ""
    if tries.usually(lambda one: one.hidden and one.ours_left == 1):
        return msg("They must hit it, or lose their disc.")
    board = terms.state.board
    if tries.usually(lambda one: one.nearest_of_ours > (board.fifteen_line + board.ten_line) / 2):
        return msg("They must then shoot at a disc far from the hole.")
    if tries.usually(lambda one: one.ending == "board" and one.ours_left == 1):
        return msg("That leaves them no open shot at the hole.")
    if tries.usually(lambda one: not one.ours_left):
        return msg("That leaves them nothing of yours to play off.")
    return ""
