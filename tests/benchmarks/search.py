"""The search's speed beside another release's: python tests/benchmarks/search.py [THAT_RELEASE'S_PYTHON]

Both think about the same positions, in turn and in fresh processes. docs/computer.md gives the figures.
"""

import statistics
import subprocess
import sys
import time

import msgspec

from crokinole import Shoot, State
from crokinole.motion import Physics
from crokinole.players.levels import LEVELS
from crokinole.players.position import Position
from crokinole.players.search import Search

REPEATS = 3


def positions():
    """Those that `champion` meets in three rounds against each level."""
    from computer import SINGLES, due, start

    from crokinole.play.loop import seats_asked
    from crokinole.players.computer import computer_move

    for seed, level in enumerate(LEVELS, 100_000):
        game = start(SINGLES, ["champion", level], seed)
        while len(game.state.rounds) < 3:
            asked = seats_asked(game.step)
            if asked == ("south",):
                yield game.state, due(game).step, level
            game.play(computer_move(game, asked[0]) if asked else None)


def think():
    """This part must run in every release."""
    from crokinole import Referee
    from crokinole_tournament import Tournament

    options, asked = msgspec.json.decode(sys.stdin.read(), type=tuple[dict, list[tuple[State, Shoot, str]]])
    referee = Referee({"tournament": Tournament(**options)})
    times, simulated = [], 0
    for state, step, level in asked:
        levels, began = {"south": LEVELS["champion"], "north": LEVELS[level]}, time.process_time()
        search = Search(referee, Position(state, step, "south", levels, Physics()))
        search.best(LEVELS["champion"].budget)
        times.append(time.process_time() - began)
        simulated += search.simulated
    print(simulated / sum(times), statistics.median(times), max(times))


def main():
    from computer import SINGLES, start

    asked, pythons = list(positions()), [sys.executable, *sys.argv[1:]]
    question = msgspec.json.encode((start(SINGLES, ["club", "club"], 0).record.preset.options, asked))
    runs = [[], []]
    for _ in range(REPEATS):
        for python, found in zip(pythons, runs, strict=False):
            told = subprocess.check_output([python, __file__, "--think"], input=question)
            found.append([float(it) for it in told.split()])
    ours, *theirs = ([statistics.median(it) for it in zip(*found, strict=True)] for found in runs if found)
    print(f"{len(asked)} positions")
    for at, name in enumerate(("shots in a CPU second", "median seconds a move", "longest")):
        print(
            f"{name}: {ours[at]:.3f}",
            *(f"against {it[at]:.3f}: {ours[at] / it[at]:.2f} times" for it in theirs),
        )


if __name__ == "__main__":
    think() if sys.argv[1:] == ["--think"] else main()
