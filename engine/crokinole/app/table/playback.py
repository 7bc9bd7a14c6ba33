"""One step of a game, shown: the shot and its ruling, the dice, the count."""

import math
from collections import Counter
from typing import Final

from msgspec.structs import replace

from crokinole.app.scene import Guide, Line
from crokinole.app.table.celebrating import TWENTY, show_moment
from crokinole.app.table.paths import ADVISED
from crokinole.app.table.stage import Label, Script, Stage
from crokinole.app.ui import style
from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.files.text import sentence
from crokinole.look import Moment
from crokinole.motion import Physics
from crokinole.play.record import Entry
from crokinole.play.remarks import Remark, remark
from crokinole.play.wording import choice_words, consequences
from crokinole.rules.rings import closest_call, line_reach, ring_value
from crokinole.shots import heading, polar, start_point
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Over, Proceed, Roll, Rolled, Ruling, ShotOutcome

SLOW: Final = 0.25  # the speed of slow motion
_NEAR_CALL: Final = 0.8  # mm
_RATTLE: Final = 0.16  # seconds of knocking about in the hole
_PLAYED: Final = "#e0560c"
_LOST: Final = "#ff3c28"


def show_entry(
    stage: Stage, entry: Entry, physics: Physics, attended: bool = False, speed: float = 1.0, missed: str = ""
) -> Script:
    """Take the stage from its state to the entry's. If `attended`, a count waits for the player.

    `missed` says why a shot failed the goal of a lesson or a drill. Such a shot gets no praise.
    """
    before, asked, outcome = stage.state, entry.asked, entry.outcome
    moments = stage.referee.narrate(before, outcome, entry.state)
    if isinstance(outcome, ShotOutcome) and (said := remark(before, entry, physics, bool(missed))):
        stage.trail = _trail(outcome, said, stage.board)
    stage.mark()
    if isinstance(outcome, ShotOutcome) and entry.ruling:
        yield from show_shot(stage, outcome, speed)
        yield from _show_ruling(stage, entry, outcome, entry.ruling, moments, missed)
        stage.trail, moments = ((), ()), []
    elif isinstance(asked, Roll) and isinstance(outcome, Rolled):
        yield from _show_roll(stage, asked, outcome)
    elif isinstance(outcome, Chosen):
        question = asked.question if isinstance(asked, Choose) else ""
        stage.say(choice_words(outcome.choice, stage.names), question)
        yield from stage.pause(0.8)
    elif isinstance(asked, Proceed) and asked.text:
        stage.say(asked.text)
        yield from stage.pause(0.5 + len(asked.text) / 40)
    if entry.state.round > before.round and entry.counted:
        while moments:
            yield from show_moment(stage, moments.pop(0))
        yield from _show_count(stage, entry, attended)
    stage.mark_spots(asked.markers if isinstance(asked, Roll) else ())
    stage.context.display.redraw()
    stage.camera.close_up(None)
    yield from stage.animate_to(entry.state)
    for moment in moments:
        yield from show_moment(stage, moment)
    if isinstance(outcome, Rolled):
        yield from stage.pause(0.8)
    if stage.lighting != stage.look.lighting and not isinstance(stage.referee.next_step(entry.state), Over):
        yield from stage.fade_lighting(stage.look.lighting)


def show_shot(stage: Stage, outcome: ShotOutcome, speed: float = 1.0) -> Script:
    start = stage.stand(start_point(outcome.seat, outcome.shot.along, outcome.shot.depth, stage.board))
    if math.dist(start.pos, stage.placements[outcome.disc].pos) > 1:
        yield from stage.carry(outcome.disc, start)
        yield from stage.pause(0.35)
    settings = stage.context.settings
    zooms = settings.close_ups and not settings.reduced_motion
    yield from stage.play_shot(outcome, speed, _rattle(outcome) if zooms else math.inf)


def _trail(outcome: ShotOutcome, said: Remark, board: Board) -> tuple[list[Guide], list[Label]]:
    """The line that was meant beside the line that was played, and the remark behind them."""
    shot, motion = outcome.shot, outcome.motion
    start = start_point(outcome.seat, shot.along, shot.depth, board)
    until = min([it.t for it in motion.contacts[:1]] + [motion.left_at.get(outcome.disc, motion.seconds)])
    reached = [frame[1:3] for frame in motion.tracks.get(outcome.disc, ()) if frame[0] <= until]
    length = max(math.dist(start, reached[-1]) if reached else 0, 120)

    def line(aim: float, colour: str, dashed: bool) -> Line:
        dx, dy = polar(length, heading(start, aim))
        return Line([start, (start[0] + dx, start[1] + dy)], 2.0, colour, 0.9, dashed)

    played = line(shot.aim + outcome.aim_error, ADVISED if said.perfect else _PLAYED, False)
    behind = (*start_point(outcome.seat, shot.along, -150, board), 0.0)
    label = Label(behind, said.words, style.GOOD if said.perfect else style.GOLD)
    return [played, line(said.meant.aim, "#1c1410", True)], [label]


def _rattle(outcome: ShotOutcome) -> float:
    """When to look closer at the hole, if a disc knocks about in it and the rest of the shot is over."""
    knocks = [knock.t for knock in outcome.motion.knocks if knock.on == "hole"]
    if len(knocks) < 3 or knocks[-1] - knocks[0] < _RATTLE or outcome.motion.seconds > knocks[-1] + 0.6:
        return math.inf
    return max(knocks[0] - 0.15, 0.1)


def _show_ruling(
    stage: Stage, entry: Entry, outcome: ShotOutcome, ruling: Ruling, moments: list[Moment], missed: str
) -> Script:
    before = stage.state
    if stage.context.settings.close_ups and (near := _near_call(before, outcome)):
        yield from _show_call(stage, near)
    sunk, removed, _ = entry.effects(before)
    lost = [disc for disc in removed if disc.place != "gutter"]  # the others need no explaining
    labels = [stage.label(disc.id, _why_lost(disc, outcome, ruling, before), style.BAD) for disc in lost]
    if not stage.referee.answers("count_board"):  # otherwise a disc's value may count for nothing
        labels += [stage.label(disc.id, str(stage.referee.value(before, disc)), style.GOLD) for disc in sunk]
    stage.mark((), {disc.id: _LOST for disc in lost} | {disc.id: style.GOLD for disc in sunk}, labels)
    aftermath = consequences(before, entry, stage.look)
    if outcome.aim_error:
        aftermath = f"{aftermath} The strain bent the aim by {abs(outcome.aim_error):.1f}°.".strip()
    if not ruling.valid:
        stage.say("Foul", f"{sentence(ruling.reason)} {aftermath}", style.BAD)
        stage.context.sounds.play("foul")
        yield from stage.pause(2.4)
    elif missed:
        stage.say("Missed", missed, style.BAD)
        moments = []
        yield from stage.pause(1.5)
    elif any(disc.side == before.discs[outcome.disc].side for disc in sunk):
        moments = [replace(TWENTY, detail=aftermath), *moments]
    elif not moments:
        stage.say("Valid shot", f"{sentence(ruling.reason)} {aftermath}".strip(), style.GOOD)
        yield from stage.pause(1.5 if labels or entry.stroke else 0.9)
    for moment in moments:
        yield from show_moment(stage, moment)


def _why_lost(disc: Disc, outcome: ShotOutcome, ruling: Ruling, state: State) -> str:
    if disc.id in ruling.removed and not ruling.valid:
        return "foul"
    if disc.id in outcome.motion.left_at:
        return "left the board"
    return "out" if ring_value(disc.r, state.rules, state.board) else "on the outer line"


def _near_call(state: State, outcome: ShotOutcome) -> Disc | None:
    """The moved disc that is nearest to being worth something else, or to missing the 15 line."""
    open_shot = all(disc.side == state.discs[outcome.disc].side for disc in state.discs_at("board"))
    open_shot &= state.rules.centre_rule != "off"
    fifteen = state.board.fifteen_line + line_reach(state.rules, state.board)

    def margin(disc: Disc) -> float:
        return min(
            closest_call(disc.r, state.rules, state.board), abs(disc.r - fifteen) if open_shot else math.inf
        )

    motion = outcome.motion
    moved = [
        it for it in motion.rest if it.place == "board" and it.id in motion.nearest.keys() - motion.left_at
    ]
    return min((disc for disc in moved if margin(disc) < _NEAR_CALL), key=margin, default=None)


def _show_call(stage: Stage, disc: Disc) -> Script:
    lines = {"15": stage.board.fifteen_line, "10": stage.board.ten_line, "outer": stage.board.outer_line}
    name = min(lines, key=lambda line: abs(disc.r - lines[line]))
    gap = abs(disc.r - lines[name]) - line_reach(stage.state.rules, stage.board)
    by = f"{abs(gap):.1f} mm" if abs(gap) >= 0.05 else "a hair"
    stage.say("A close call", f"{'Clear of' if gap > 0 else 'Touching'} the {name} line by {by}.")
    stage.camera.close_up((disc.x, disc.y))
    yield from stage.pause(2.0)
    stage.camera.close_up(None)


def _show_roll(stage: Stage, roll: Roll, outcome: Rolled) -> Script:
    dice = list(zip(roll.dice, outcome.faces, strict=True))
    stage.say("The dice are rolled" if len(dice) > 1 else "The die is rolled")
    stage.context.sounds.play("dice")
    for share in stage.progress_over(0 if stage.context.settings.reduced_motion else 0.9):
        stage.show_dice(dice, share)
        yield True
    faces = " · ".join(f"{die.name}: {die.faces[face].name}" for die, face in dice)
    stage.say(roll.text or faces, dice=dice)
    stage.mark_spots(roll.markers)
    yield from stage.pause(1.2)


def _show_count(stage: Stage, entry: Entry, attended: bool) -> Script:
    before, look = stage.state, stage.look
    done = entry.state.rounds[len(before.rounds)]
    counted = [disc for disc in before.discs if disc.place in ("board", "bowl")]
    values = {disc.id: stage.referee.value(before, disc) for disc in counted}
    added = tuple(
        sum(values[disc.id] for disc in counted if disc.side == side) for side in range(before.sides)
    )
    # A game may count something other than the discs, and then their values would mislead.
    if entry.ruling or done.tally != added:
        counted = []
    labels = [stage.label(disc.id, str(values[disc.id])) for disc in counted if disc.place == "board"]
    sums = []
    for side, tally in enumerate(done.tally):
        if bowl := [disc.id for disc in counted if disc.place == "bowl" and disc.side == side]:
            labels.append(
                Label(stage.placements[bowl[0]].pos, str(sum(map(values.__getitem__, bowl))), style.GOLD)
            )
        worth = Counter(values[disc.id] for disc in counted if disc.side == side)
        parts = [
            f"{count} × {value}" if count > 1 else str(value) for value, count in sorted(worth.items())[::-1]
        ]
        sums.append((side, f"{' + '.join(parts)} = {tally}" if worth.total() > 1 else str(tally)))
    stage.mark((), {}, labels)
    earned = [now - was for now, was in zip(entry.state.score, before.score, strict=True)]
    shown = {card.side for card in stage.referee.cards(before)}
    stage.sums = [it for it in sums if it[0] in shown] or sums
    scorers = [
        f"{livery.name} {points}" for livery, points in zip(look.sides, earned, strict=False) if points
    ]
    points = f"Points: {', '.join(scorers)}." if scorers else "Nobody scores."
    against = " against ".join(str(done.tally[side]) for side, _ in stage.sums)
    stage.say(f"{look.round_name} {before.round} is over", f"{against}. {points}", style.GOLD)
    stage.context.sounds.play("round")
    stage.context.display.guard_input()
    yield from stage.pause(math.inf if attended else 4.0)
    stage.sums = ()
    stage.context.display.redraw()
    stage.show_dice(())
