"""What has reached no relay is listed as unsent, even after a kill, until it has."""

import pytest

pytestmark = pytest.mark.slow


def unsent(home):
    return [summary.unsent for summary in home.under_way]


@pytest.mark.parametrize("kind", ["move", "request", "answer", "resignation"])
def test_what_is_done_with_the_relay_down_is_unsent_until_a_relay_has_it(town, kind):
    town.start_game()
    home, other = town.mover_and_other()
    if kind == "answer":
        other.meeting.offers.make("coach")
    town.settle()
    town.network.relay.kill()
    town.settle()
    assert unsent(home) == [""]
    with home.at_home() as meeting:
        offers = meeting.offers
        {
            "move": home.move,
            "request": lambda: offers.make("coach"),
            "answer": lambda: offers.answer(True),
            "resignation": offers.resign,
        }[kind]()
    town.tick()
    home.kill()
    assert unsent(home) == [kind]
    other.close()
    home.reopen()
    town.settle()
    assert unsent(home) == [kind]
    town.network.relay.start()
    town.settle(20)
    assert unsent(home) == [""]


def test_an_admission_keeps_a_meeting_open_when_its_host_steps_away(town):
    ann, bob = town.home(), town.home()
    bob.join(ann.host())
    town.settle()
    town.network.relay.kill()
    with ann.at_home() as meeting:
        meeting.lobby.admit(meeting.lobby.callers[0])
        meeting.step_away()
    assert (unsent(ann), meeting.closed, meeting.attending) == (["answer"], False, False)
    town.network.relay.start()
    town.run_until(lambda: bob.meeting.phase == "playing")
    town.settle()
    assert unsent(ann) == [""]
