"""Games that earlier releases saved give puzzles, and their shots can be sent."""

from pathlib import Path

import pytest

from crokinole.app.clips.storyboard import Storyboard
from crokinole.app.clips.subject import subject_of
from crokinole.club.findings import fingerprint, go_over
from crokinole.exercises.setup import setup_from
from crokinole.play.game import referee_of
from crokinole.play.highlights import shot_to_send
from crokinole.sharing.shot_line import shot_line_of, table_in
from crokinole.storage.puzzles import Findings
from crokinole.storage.records import read_record

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAYED_BY_PEOPLE = ["format-1/autosave.json.gz", "format-2/strokes.json.gz"]


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYED_BY_PEOPLE)
def test_the_coach_goes_over_a_released_game(name, registry):
    path, record = FIXTURES / name, read_record(FIXTURES / name)
    own = [
        step for step, one in enumerate(record.entries) if one.ruling and one.outcome.seat in record.people
    ]
    # Each shot takes a search, so all but the last few count as gone over already.
    first = own[-4:][0]
    found = go_over(path, 1, Findings(path.name, 0, first, fingerprint(record, first), {}), registry)
    assert (found.steps, list(found.seats)) == (len(record.entries), record.people)
    assert any(seat.costly or seat.kinds for seat in found.seats.values())
    for seat, findings in found.seats.items():
        for shot in findings.costly:
            assert record.entries[shot.step].outcome.seat == seat
            assert shot.fingerprint == fingerprint(record, shot.step + 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [*PLAYED_BY_PEOPLE, "format-1/classic.jsonl", "format-1/zombies.jsonl", "format-2/games.json.gz"]
)
def test_a_released_games_shot_is_sent_as_a_clip_and_as_a_line(name, registry):
    record = read_record(FIXTURES / name)
    step, referee = shot_to_send(record, record.people), referee_of(record, registry)
    before, entry = record.before(step), record.entries[step]
    subject = subject_of(record.preset, referee, referee.look(before), before, entry, record)
    caption = Storyboard(subject, 270).stills[-1].caption
    assert caption.heading.startswith(subject.name_at(entry.outcome.seat))
    assert caption.heading.endswith("Foul") != entry.ruling.valid
    sent = setup_from(table_in(shot_line_of(record.preset, before, entry, registry)), registry)
    assert sent.shooter.seat == entry.outcome.seat
    assert sent.shooter.shot.speed == pytest.approx(entry.outcome.shot.speed, abs=0.01)
    assert len(sent.state.discs_at("board")) == len(before.discs_at("board"))
