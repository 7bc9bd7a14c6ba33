"""This module shows the end of a game: the result over the final position, and the shot of the game."""

from collections.abc import Collection
from typing import Final

from crokinole.app.table.atmosphere import overrun
from crokinole.app.table.celebrating import show_win
from crokinole.app.table.playback import show_shot
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.messages import join_text, msg
from crokinole.play.highlights import shot_of_the_game
from crokinole.play.record import Record
from crokinole.play.results import result_text, scores_text
from crokinole.play.wording import is_you, shot_effects_text
from crokinole.steps import ShotOutcome

_REPLAY_SPEED: Final = 0.5


def show_finale(stage: Stage, record: Record, local_seats: Collection[str]) -> Script:
    """Announce a finished game's result, and celebrate it unless everybody at this screen has lost."""
    assert record.over
    winner, local_sides = record.over.winner, [stage.state.seats[seat] for seat in local_seats]
    _announce(stage, record)
    if winner is None or (local_sides and winner not in local_sides):
        stage.context.sounds.play("round")
        yield from overrun(stage, winner)
        yield from stage.pause(2.2)
        return
    stage.context.sounds.play("win")
    yield from show_win(stage)
    if (step := shot_of_the_game(record)) is not None:
        final, lighting, placements = stage.state, stage.lighting, dict(stage.placements)
        laid_out, stage.skip_requested = stage.laid_out, False
        for moved in _replay(stage, record, step):
            if stage.skip_requested:
                break
            yield moved
        stage.show(laid_out)
        stage.state, stage.lighting, stage.placements = final, lighting, placements
        stage.put_on_table(again=True)
        _announce(stage, record)


def _announce(stage: Stage, record: Record) -> None:
    """Put the result in the banner, and have each figure take it as a win or a loss."""
    assert record.over
    winner, names = record.over.winner, stage.side_names
    winners = [seat for seat, side in stage.state.seats.items() if side == winner]
    scores = scores_text(stage.referee, stage.state, names)
    stage.say(
        result_text(record, names),
        scores,
        style.GOLD,
        winners[0] if len(winners) == 1 else "",
        is_loud=not record.over.text,
    )
    if winner is not None:
        for seat in stage.state.seats:
            stage.react(seat, "win" if seat in winners else "lose")


def _replay(stage: Stage, record: Record, step: int) -> Script:
    """Play the shot at that step again, slowly, as the shot of the game."""
    before, entry = record.before(step), record.entries[step]
    assert isinstance(entry.outcome, ShotOutcome)
    stage.show(before)
    stage.show_dice(())
    played_by = msg("Played by {name}.", name=stage.names[entry.outcome.seat])
    detail = join_text(
        " ",
        [
            "" if is_you(record, entry.outcome.seat) else played_by,
            shot_effects_text(before, entry, stage.look),
        ],
    )
    stage.say(msg("The shot of the game"), detail, style.GOLD, entry.outcome.seat)
    yield from show_shot(stage, entry.outcome, _REPLAY_SPEED)
    stage.react(entry.outcome.seat, "cheer")
    yield from stage.pause(1.0)
