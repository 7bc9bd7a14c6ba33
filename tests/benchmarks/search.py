"""The search's speed beside another release's: python tests/benchmarks/search.py [THAT_RELEASE'S_PYTHON]

Both think about the same positions in fresh processes, taking turns at each, so that a busy machine slows
them alike. Then this release's hints are timed by the clock. docs/computer.md gives the figures.
"""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from typing import NamedTuple

import msgspec

from crokinole import Shoot, State
from crokinole.motion import Physics
from crokinole.players.levels import LEVELS
from crokinole.players.position import Position
from crokinole.players.search import Search


class Cost(NamedTuple):
    shots: int
    seconds: float
    in_physics: float


def positions(rounds):
    """Those that `champion` meets in some rounds against each level."""
    from computer import SINGLES, due, start

    from crokinole.play.loop import seats_asked
    from crokinole.players.computer import computer_move

    for seed, level in enumerate(LEVELS, 100_000):
        game = start(SINGLES, ["champion", level], seed)
        while len(game.state.rounds) < rounds:
            asked = seats_asked(game.step)
            if asked == ("south",):
                yield game.state, due(game).step, level
            game.play(computer_move(game, asked[0]) if asked else None)


def timed(function, times):
    def call(*arguments, **named):
        began = time.process_time()
        motion = function(*arguments, **named)
        times.append(time.process_time() - began)
        return motion

    return call


def think():
    """This part must run in every release. A shot is counted where physics is called for it."""
    from crokinole import Referee
    from crokinole.players import coach
    from crokinole_tournament import Tournament

    sampling = sys.modules.get("crokinole.players.sampling") or sys.modules["crokinole.players.trials"]
    find_hint, times = getattr(coach, "find_hint", None) or coach.hint_in, []
    sampling.estimate, sampling.simulate = timed(sampling.estimate, times), timed(sampling.simulate, times)
    is_hint = msgspec.json.decode(sys.stdin.readline())
    referee = Referee({"tournament": Tournament(discs_per_side=8, target=100)})
    for line in sys.stdin:
        state, step, level = msgspec.json.decode(line, type=tuple[State, Shoot, str])
        levels = {"south": LEVELS["club" if is_hint else "champion"], "north": LEVELS[level]}
        position, began = Position(state, step, "south", levels, Physics()), time.process_time()
        if is_hint:
            find_hint(referee, position)
        else:
            Search(referee, position).best(LEVELS["champion"].budget)
        print(len(times), time.process_time() - began, sum(times), flush=True)
        times.clear()


def costs_by_turns(pythons, asked, is_hint):
    """For each Python, the cost of each position."""
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        thinkers = [
            stack.enter_context(subprocess.Popen([it, __file__, "--think"], **pipes)) for it in pythons
        ]
        costs = [[] for _ in thinkers]
        for thinker in thinkers:
            thinker.stdin.write(msgspec.json.encode(is_hint) + b"\n")
        for state, step, level in asked:
            plain = msgspec.to_builtins(state)
            del plain["rules"]  # they are the usual ones, and a release refuses a rule that it lacks
            for thinker, found in zip(thinkers, costs, strict=True):
                thinker.stdin.write(msgspec.json.encode((plain, step, level)) + b"\n")
                found.append(Cost(*map(float, thinker.stdout.readline().split())))
    return costs


def figures(costs):
    shots, seconds, in_physics = map(sum, zip(*costs, strict=True))
    return {
        "shots in a CPU second": shots / seconds,
        "shots in a CPU second outside physics": shots / (seconds - in_physics),
        "shots for a position": shots / len(costs),
        "median CPU ms for a position": 1000 * statistics.median(it.seconds for it in costs),
        "longest CPU ms": 1000 * max(it.seconds for it in costs),
    }


def compare(title, pythons, asked, is_hint=False):
    ours, *theirs = map(figures, costs_by_turns(pythons, asked, is_hint))
    print(f"{title}, {len(asked)} positions")
    for name, figure in ours.items():
        others = (f"against {it[name]:.0f}: {figure / it[name]:.2f} times" for it in theirs)
        print(f"  {name}: {figure:.0f}", *others, flush=True)


def hints_by_the_clock():
    """One worker and all of them take turns at a game's hints, once they have started."""
    from computer import SINGLES, due, start

    from crokinole.players.computer import computer_move
    from crokinole.players.thinker import Thinker
    from crokinole.players.workers import cores

    game, waits = start(SINGLES, ["club", "club"], 100_000), ([], [])
    with closing(Thinker(1)) as one, closing(Thinker(cores())) as every:
        for _ in range(13):
            hints, seat = [], due(game).seat
            for thinker, found in zip((one, every), waits, strict=True):
                began = time.perf_counter()
                hints.append(thinker.hint(game, seat).result())
                found.append(time.perf_counter() - began)
            assert hints[0] == hints[1]
            game.play(computer_move(game, seat))
    alone, together = (statistics.fmean(found[1:]) for found in waits)
    print(f"A hint by the clock: {alone:.2f} s on one worker, {together:.2f} s on {cores()}", end="")
    print(f": {alone / together:.2f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("others", nargs="*", metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=3, help="against each level")
    parser.add_argument("--clock", action="store_true", help="only time hints by the clock")
    flags = parser.parse_args()
    if not flags.clock:
        asked, pythons = list(positions(flags.rounds)), [sys.executable, *flags.others]
        compare("Champion's moves", pythons, asked)
        compare("Openings alone", pythons, [it for it in asked if not it[0].discs_at("board")])
        compare("Hints", pythons, asked[::5], is_hint=True)
    hints_by_the_clock()


if __name__ == "__main__":
    think() if sys.argv[1:] == ["--think"] else main()
