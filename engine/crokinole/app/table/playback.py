"""This module plays back one step of a game: a shot and its ruling, a roll, a choice or an automatic step."""

import math
from typing import Final

from msgspec.structs import replace

from crokinole.app.scene import Guide, Line
from crokinole.app.table.atmosphere import open_the_round
from crokinole.app.table.celebrating import IN_THE_HOLE, TWENTY, show_moment
from crokinole.app.table.counting import show_count
from crokinole.app.table.markers import Label
from crokinole.app.table.paths import ADVISED
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.files.text import with_full_stop
from crokinole.look import Moment
from crokinole.messages import join_text, msg, plural
from crokinole.motion import Physics
from crokinole.play.record import Entry
from crokinole.play.remarks import Remark, is_aimed_at_hole, stroke_remark
from crokinole.play.wording import choice_text, shot_effects_text
from crokinole.rules.judging import opposing, shooting_side
from crokinole.rules.referee import Referee
from crokinole.rules.rings import (
    HOLE,
    INNER,
    MIDDLE,
    OUTER,
    closest_call,
    goes_by_number,
    line_reach,
    ring_of,
)
from crokinole.shots import polar_point, shot_heading, start_point
from crokinole.state import ShotRules, State
from crokinole.steps import Choose, Chosen, Over, Proceed, Roll, Rolled, Ruling, ShotOutcome

SLOW: Final = 0.25  # the speed of slow motion
_CLOSE_CALL: Final = 0.8  # mm
_A_HAIR: Final = 0.05  # mm; less is not given as a figure
_MIN_RATTLE: Final = 0.16  # seconds of knocking about in the hole
_PLAYED_COLOUR: Final = "#e0560c"
LOST_COLOUR: Final = "#ff3c28"


def show_entry(
    stage: Stage, entry: Entry, physics: Physics, attended: bool = False, speed: float = 1.0, missed: str = ""
) -> Script:
    """Animate one recorded game step, such as a shot or a roll, and bring the table to the state after it.

    If a person is playing (`attended`), the scoring at a round's end waits for them to dismiss it.

    `missed` says why a shot failed the goal of a lesson or a drill. Such a shot gets no praise.
    """
    before, asked, outcome = stage.state, entry.asked, entry.outcome
    moments = stage.referee.narrate(before, outcome, entry.state)
    if isinstance(outcome, ShotOutcome) and (comment := stroke_remark(before, entry, physics, bool(missed))):
        if entry.stroke and comment.meant != entry.stroke.meant and is_aimed_at_hole(entry):
            words = msg("For the hole: {remark}", remark=comment.words)
            if goes_by_number(HOLE, before.rules):
                words = msg("For a 20: {remark}", remark=comment.words)
            comment = comment._replace(words=words)
        stage.trail = _stroke_trail(outcome, comment, stage.board)
    stage.mark()
    if isinstance(outcome, ShotOutcome) and entry.ruling:
        yield from show_shot(stage, outcome, speed)
        stage.react(outcome.seat, "rest")
        yield from _show_ruling(stage, entry, outcome, entry.ruling, moments, missed)
        stage.trail, moments = ((), ()), []
        stage.calm_down()
    else:
        yield from _show_step_without_a_shot(stage, entry)
    ends_round = entry.state.round > before.round
    if ends_round and entry.counted:
        while moments:
            yield from show_moment(stage, moments.pop(0))
        yield from show_count(stage, entry, attended)
    stage.mark_spots(asked.markers if isinstance(asked, Roll) else ())
    stage.context.display.redraw()
    stage.camera.close_up(None)
    is_over = isinstance(stage.referee.next_step(entry.state), Over)
    # Nobody clears the board after the last count.
    yield from stage.animate_to(
        entry.state, moving=not (is_over and isinstance(asked, Proceed) and ends_round)
    )
    for moment in moments:
        yield from show_moment(stage, moment)
    if isinstance(outcome, Rolled):
        yield from stage.pause(0.8)
    if ends_round and not is_over:
        yield from open_the_round(stage)
    elif not is_over:
        yield from stage.fade_lighting(stage.look.lighting)


def _show_step_without_a_shot(stage: Stage, entry: Entry) -> Script:
    """Show a game step that is not a shot: a dice roll, a player's choice, or an automatic step's text."""
    asked, outcome = entry.asked, entry.outcome
    if isinstance(asked, Roll) and isinstance(outcome, Rolled):
        yield from _show_roll(stage, asked, outcome)
    elif isinstance(asked, Choose) and isinstance(outcome, Chosen):
        stage.say(
            choice_text(outcome.choice, stage.names),
            seat=outcome.choice.seat or "",
            small_print=asked.question,
        )
        yield from stage.pause(0.8)
    elif isinstance(asked, Proceed) and asked.text:
        stage.say(asked.text)
        yield from stage.pause(0.5 + stage.length_of(asked.text) / 40)


def show_shot(stage: Stage, outcome: ShotOutcome, speed: float = 1.0) -> Script:
    """Carry the shot disc to the line if it is not there, and play the shot back at that speed."""
    start = stage.flat_placement(
        start_point(outcome.seat, outcome.shot.along, outcome.shot.depth, stage.board)
    )
    if math.dist(start.pos, stage.placements[outcome.disc].pos) > 1:
        yield from stage.carry(outcome.disc, start)
        yield from stage.pause(0.35)
    settings = stage.context.settings
    zooms = settings.close_ups and not settings.reduced_motion
    yield from stage.play_shot(outcome, speed, _rattle_start(outcome) if zooms else math.inf)


def _stroke_trail(outcome: ShotOutcome, comment: Remark, board: Board) -> tuple[list[Guide], list[Label]]:
    """Return lines to draw for a shot's intended and actual aim, and a label with the stroke's feedback."""
    shot, motion = outcome.shot, outcome.motion
    start = start_point(outcome.seat, shot.along, shot.depth, board)
    until = min(
        [contact.t for contact in motion.contacts[:1]] + [motion.left_at.get(outcome.disc, motion.seconds)]
    )
    reached = [frame[1:3] for frame in motion.tracks.get(outcome.disc, ()) if frame[0] <= until]
    length = max(math.dist(start, reached[-1]) if reached else 0, 120)

    def line(aim: float, colour: str, dashed: bool) -> Line:
        dx, dy = polar_point(length, shot_heading(start, aim))
        return Line([start, (start[0] + dx, start[1] + dy)], 2.0, colour, 0.9, dashed)

    played = line(shot.aim + outcome.aim_error, ADVISED if comment.perfect else _PLAYED_COLOUR, False)
    behind = (*start_point(outcome.seat, shot.along, -70, board), 0.0)
    label = Label(behind, comment.words, style.GOOD if comment.perfect else style.GOLD)
    return [played, line(comment.meant.aim, "#1c1410", True)], [label]


def _rattle_start(outcome: ShotOutcome) -> float:
    """Return when to zoom in on a disc that rattles in the hole at a shot's end, or infinity if none does."""
    knocks = [knock.t for knock in outcome.motion.knocks if knock.on == "hole"]
    if len(knocks) < 3 or knocks[-1] - knocks[0] < _MIN_RATTLE or outcome.motion.seconds > knocks[-1] + 0.6:
        return math.inf
    return max(knocks[0] - 0.15, 0.1)


def _show_ruling(
    stage: Stage, entry: Entry, outcome: ShotOutcome, ruling: Ruling, moments: list[Moment], missed: str
) -> Script:
    """Announce how a shot was ruled, with any notable events, and highlight the discs sunk or removed.

    A disc that stopped very near a line is first shown in close-up, if the settings allow that.
    """
    before = stage.state
    if stage.context.settings.close_ups and (near := _closest_call(before, outcome)):
        yield from _show_close_call(stage, near)
    sunk, removed, returned = entry.effects(before)
    lost = {
        disc.id: why for disc in removed if (why := why_lost(stage.referee, before, disc, outcome, ruling))
    }
    labels = [stage.label(disc, why, style.BAD) for disc, why in lost.items()]
    if not stage.referee.has_hook("count_board"):  # otherwise a disc's value may count for nothing
        labels += [stage.label(disc.id, str(stage.referee.value(before, disc)), style.GOLD) for disc in sunk]
    stage.mark((), dict.fromkeys(lost, LOST_COLOUR) | {disc.id: style.GOLD for disc in sunk}, labels)
    aftermath = shot_effects_text(before, entry, stage.look)
    if outcome.aim_error:
        strain = msg("The strain bent the aim by {degrees:.1f}°.", degrees=abs(outcome.aim_error))
        aftermath = join_text(" ", [aftermath, strain])
    explanation = join_text(" ", [with_full_stop(ruling.reason), aftermath])
    if not ruling.valid:
        stage.say(msg("Foul"), explanation, style.BAD, outcome.seat)
        stage.react(outcome.seat, "wince")
        stage.context.sounds.play("foul")
        yield from stage.pause(2.4)
    elif missed:
        stage.say(msg("Missed"), missed, style.BAD)
        moments = []
        yield from stage.pause(1.5)
    elif any(disc.side == shooting_side(before, outcome.seat, outcome.disc) for disc in sunk):
        is_all = len(sunk) == 1 and not (removed or returned or outcome.aim_error)
        moments = [
            replace(
                TWENTY if goes_by_number(HOLE, before.rules) else IN_THE_HOLE,
                detail="" if is_all else aftermath,
                seat=outcome.seat if is_all and stage.names else None,
            ),
            *moments,
        ]
        stage.react(outcome.seat, "cheer")
    elif sunk and not moments and not stage.referee.has_hook("count_board"):
        stage.say(msg("Oops!"), explanation, style.GOLD, outcome.seat)
        stage.react(outcome.seat, "wince")
        yield from stage.pause(2.0)
    elif not moments:
        stage.say(msg("Valid shot"), explanation, style.GOOD, outcome.seat)
        yield from stage.pause(1.5 if labels or entry.stroke else 0.9)
    # The last moment stays while a foul's discs are lifted off, so the reason must stay too.
    foul = "" if ruling.valid else msg("Foul: {reason}", reason=with_full_stop(ruling.reason))
    for moment in moments:
        yield from show_moment(stage, moment, foul)


def why_lost(referee: Referee, before: State, disc: Disc, outcome: ShotOutcome, ruling: Ruling) -> str:
    """Return a label that says why a disc is out after a shot.

    Return "" if it already lies in the gutter, or if the game takes it away for a reason of its own.
    """
    if disc.place == "gutter":
        return ""
    if disc.id in ruling.removed and not ruling.valid:
        return msg("foul")
    if disc.id in outcome.motion.left_at:
        return msg("left the board")
    if disc.neutral and disc.place == "hole":
        return "" if referee.has_hook("count_board") else msg("counts for nobody")
    return msg("on the outer line") if ring_of(disc, before.rules, before.board) is None else ""


def _closest_call(state: State, outcome: ShotOutcome) -> Disc | None:
    """Return the moved disc that stopped nearest to just touching a scoring line, or None if none is near."""
    rules, board = state.rules, state.board
    open_shot = (
        not opposing(state, shooting_side(state, outcome.seat, outcome.disc)) and rules.centre_rule != "off"
    )

    def margin(disc: Disc) -> float:
        if disc.neutral:  # only the outer line matters to it
            return abs(disc.r + line_reach(rules, board, disc.radius) - board.outer_line)
        to_fifteen = abs(disc.r - board.fifteen_line - line_reach(rules, board, disc.radius))
        return min(closest_call(disc.r, rules, board, disc.radius), to_fifteen if open_shot else math.inf)

    motion = outcome.motion
    moved = [
        disc
        for disc in motion.rest
        if disc.place == "board" and disc.id in motion.nearest.keys() - motion.left_at
    ]
    return min((disc for disc in moved if margin(disc) < _CLOSE_CALL), key=margin, default=None)


def _show_close_call(stage: Stage, disc: Disc) -> Script:
    """Look closely at a disc that lies very near a line, and say by how much it touches or clears it."""
    rules, board = stage.state.rules, stage.board
    lines = {INNER: board.fifteen_line, MIDDLE: board.ten_line, OUTER: board.outer_line}
    gaps = {ring: abs(disc.r - line) - line_reach(rules, board, disc.radius) for ring, line in lines.items()}
    ring = min(gaps, key=lambda ring: abs(gaps[ring]))
    stage.say(msg("A close call"), _close_call_words(ring, rules, gaps[ring]))
    stage.camera.close_up((disc.x, disc.y))
    yield from stage.pause(2.0)
    stage.camera.close_up(None)


def _close_call_words(ring: int, rules: ShotRules, gap: float) -> str:
    """Return the sentence that says by how much a disc clears or touches the line round that ring.

    `gap` is in mm, and is positive if the disc is clear of the line.
    """
    mm = abs(gap)
    if ring == OUTER:
        sentences = (
            msg("Clear of the outer line by a hair."),
            msg("Touching the outer line by a hair."),
            msg("Clear of the outer line by {mm:.1f} mm.", mm=mm),
            msg("Touching the outer line by {mm:.1f} mm.", mm=mm),
        )
    elif goes_by_number(ring, rules):
        value = str(rules.ring_values[ring])
        sentences = (
            msg("Clear of the {value} line by a hair.", value=value),
            msg("Touching the {value} line by a hair.", value=value),
            msg("Clear of the {value} line by {mm:.1f} mm.", value=value, mm=mm),
            msg("Touching the {value} line by {mm:.1f} mm.", value=value, mm=mm),
        )
    elif ring == INNER:
        sentences = (
            msg("Clear of the inner line by a hair."),
            msg("Touching the inner line by a hair."),
            msg("Clear of the inner line by {mm:.1f} mm.", mm=mm),
            msg("Touching the inner line by {mm:.1f} mm.", mm=mm),
        )
    else:
        sentences = (
            msg("Clear of the middle line by a hair."),
            msg("Touching the middle line by a hair."),
            msg("Clear of the middle line by {mm:.1f} mm.", mm=mm),
            msg("Touching the middle line by {mm:.1f} mm.", mm=mm),
        )
    clear, touching = sentences[:2] if mm < _A_HAIR else sentences[2:]
    return clear if gap > 0 else touching


def _show_roll(stage: Stage, roll: Roll, outcome: Rolled) -> Script:
    """Animate the dice being rolled, and then announce how they fell."""
    dice = list(zip(roll.dice, outcome.faces, strict=True))
    stage.say(plural("The die is rolled", "The dice are rolled", len(dice)))
    stage.context.sounds.play("dice")
    for progress in stage.progress_over(0 if stage.context.settings.reduced_motion else 0.9):
        stage.show_dice(dice, progress)
        yield True
    faces = join_text(" · ", [join_text(": ", [die.name, die.faces[face].name]) for die, face in dice])
    stage.say(roll.text or faces, dice=dice)
    stage.mark_spots(roll.markers)
    yield from stage.pause(1.2)
