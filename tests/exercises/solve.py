"""Finds a forgiving solution to a setup's goal: python tests/exercises/solve.py SETUP.toml ..."""

import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from crokinole.board import POSTS
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import shortfall, try_shot
from crokinole.exercises.setup import Attempt, read_setup
from crokinole.shots import Shot, aim_at, start_point

# The hand that a solution should forgive: its spread in degrees along the line, degrees of aim, and speed.
HAND = (0.3, 0.6, 0.06)


def solves(setup, referee, along, aim, speed):
    attempt = Attempt("south", 0, Shot(along=along, aim=aim, speed=speed))
    tried = try_shot(replace(setup, attempts=(attempt,)), referee, 0)
    return not shortfall(setup, referee, tried)


def forgiveness(setup, referee, shot, tries):
    """The share of tries at that shot that succeed."""
    luck, (along, aim, speed) = Random(0), shot
    errors = [[luck.gauss(0, spread) for spread in HAND] for _ in range(tries)]
    return sum(solves(setup, referee, along + a, aim + b, speed * (1 + c)) for a, b, c in errors) / tries


def guess(setup, luck):
    targets = POSTS if setup.goal.first == "post" else [(0, 0), *((it.x, it.y) for it in setup.state.discs)]
    along, (x, y) = luck.randint(-45, 45), luck.choice(targets)
    aim = aim_at(start_point("south", along), (x + luck.uniform(-28, 28), y + luck.uniform(-28, 28)))
    return along, round(aim, 1), round(0.7 * 5.5 ** luck.random(), 2)


def search(setup, referee):
    luck, found = Random(1), []
    for _ in range(4000):
        if solves(setup, referee, *(shot := guess(setup, luck))):
            found.append(shot)
        if len(found) == 40:
            break
    if not found:
        return None, 0.0
    best = max(found, key=lambda shot: forgiveness(setup, referee, shot, 12))
    score = forgiveness(setup, referee, best, 40)
    for _ in range(30):
        along = min(max(best[0] + luck.choice((-1, 0, 0, 1)), -45), 45)
        near = along, round(best[1] + luck.gauss(0, 0.5), 1), round(best[2] * luck.gauss(1, 0.05), 2)
        if score < 1 and solves(setup, referee, *near):
            score, best = max((score, best), (forgiveness(setup, referee, near, 40), near))
    return best, score


if __name__ == "__main__":
    registry = PluginRegistry()
    for name in sys.argv[1:]:
        setup = read_setup(Path(name), registry)
        referee = referee_for(setup.preset, registry)
        shot, score = search(setup, referee)
        plain = any(solves(setup, referee, 0, 0, speed / 20) for speed in range(10, 100))
        print(name, shot, f"forgives {score:.0%} of tries", "BUT a plain shot solves it" * plain, flush=True)
