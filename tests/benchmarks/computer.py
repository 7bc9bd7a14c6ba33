"""How well and how fast the computer plays: python tests/benchmarks/computer.py [PART ...] [--help]

Every interval is 95%. docs/computer.md gives the figures.
"""

import argparse
import math
import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.loop import seats_asked
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.computer import add_random_errors, all_computer_loop, choose_move, computer_move
from crokinole.players.levels import LEVELS
from crokinole.players.novice import most_open_shot
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.players.thinker import Thinker
from crokinole.players.workers import cores

SINGLES = ("tournament", "discs_per_side=8", "target=100")
Z = 1.96


def start(rules, levels, seed):
    registry = PluginRegistry()
    preset = with_flags(find_preset(rules[0], registry), (), rules[1:], registry)
    return Game.start(preset, registry, [Player(level) for level in levels], seed)


def due(game):
    return Position.from_record(game.record, game.state, game.step, seats_asked(game.step)[0])


def mean_of(values, scale=1.0, digits=1):
    half = Z * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values) * scale:.{digits}f} ± {half * scale:.{digits}f}"


def share_of(count, total):
    """With Wilson's interval, which holds near 0% and 100% too."""
    middle = (count + Z * Z / 2) / (total + Z * Z)
    half = Z * math.sqrt(count * (total - count) / total + Z * Z / 4) / (total + Z * Z)
    return f"{count / total:.1%} ({middle - half:.1%} to {middle + half:.1%}) of {total}"


def two_rounds(levels, north_by_eye, seed):
    """Each side starts one. For each round: south's points, the last shooter's, and the 20s a player."""
    game, rounds = start(SINGLES, levels, seed), []
    while len(rounds) < 2:
        if not seats_asked(game.step):
            last, twenties = game.record.entries[-1].outcome.seat, len(game.state.discs_at("bowl"))
            points = game.play().state.rounds[-1].points
            rounds.append((points[0] / 2, points[game.state.seats[last]] / 2, twenties / 2))
            continue
        position = due(game)
        if north_by_eye and position.seat == "north":
            position.levels["north"] = replace(position.level, budget=0)
        game.play(choose_move(game.referee, position, game.luck("hand")))
    return rounds


def contest(pool, options, levels, north_by_eye=False):
    seeds = range(options.seed, options.seed + options.rounds // 2)
    return [it for pair in pool.map(partial(two_rounds, levels, north_by_eye), seeds) for it in pair]


def twenties(pool, options):
    """The level's own opening shot, played with the error of each of many seeds."""
    for name in options.levels:
        game, sunk = start(SINGLES, [name, name], options.seed), 0
        position, level = due(game), LEVELS[name]
        meant = most_open_shot(game.referee, game.state, position.step, position.physics)
        meant = Search(game.referee, position).best(level.budget) if level.budget else meant
        limits = game.referee.limits(game.state, position.seat, (0.0, 0.0))
        for number in range(options.shots):
            shot = add_random_errors(meant.shot, level, limits, game.luck(f"hand {number}"))
            sunk += len(game.play(Flick(meant.pick, shot)).state.discs_at("bowl"))
            game.rewind(0)
        print(f"{name} sinks {share_of(sunk, options.shots)} open 20s (aim: {level.twenties:.0%})")


def ladder(pool, options):
    for below, name in pairwise(LEVELS):
        if name in options.levels:
            points = [it[0] for it in contest(pool, options, (name, below))]
            print(f"{name} takes {mean_of(points, 100)}% of the points from {below} in {len(points)} rounds")


def planning(pool, options):
    points = [it[0] for it in contest(pool, options, ("expert", "expert"), north_by_eye=True)]
    print(f"expert takes {mean_of(points, 100)}% from the same hand with no search in {len(points)} rounds")


def club(pool, options):
    _, last, sunk = zip(*contest(pool, options, ("club", "club")), strict=True)
    print(f"club against itself in {len(last)} rounds:")
    print(f"  {mean_of(sunk, digits=2)} 20s a player and round (real: 1.67),")
    print(f"  and {mean_of(last, 100)}% of the points to the side that shoots last (real: 55%)")


def solitaire(preset, level, seed):
    game = start((preset,), [level], seed)
    all_computer_loop(game).run()
    return game.record.over.winner, game.state.score[0]


def nights(pool, options, preset, level):
    games = list(
        pool.map(partial(solitaire, preset, level), range(options.seed, options.seed + options.games))
    )
    winners, points = zip(*games, strict=True)
    won, drawn = share_of(winners.count(0), len(games)), winners.count(None)
    print(f"{level} wins {won} games of {preset}, draws {drawn}, and earns {mean_of(points)} points")


def zombies(pool, options):
    for level in options.levels:
        nights(pool, options, "zombies", level)


def gentle(pool, options):
    nights(pool, options, "zombies-gentle", "novice")


def speed(pool, options):
    """By the clock in a worker, and in CPU time here. A novice opposes, so that few boards are empty."""
    thinker = Thinker()
    for name in [name for name in options.levels if LEVELS[name].budget]:
        game, wall, cpu, simulated = start(SINGLES, [name, "novice"], options.seed), [], [], 0
        thinker.move(game, due(game).seat).result()
        while len(game.state.rounds) < 4:
            move = None
            if seats_asked(game.step) == ("north",):
                move = computer_move(game, "north")
            elif seats_asked(game.step):
                began = time.process_time()
                search = Search(game.referee, due(game))
                search.best(LEVELS[name].budget)
                cpu.append(time.process_time() - began)
                simulated += search.simulated
                began = time.perf_counter()
                move = thinker.move(game, due(game).seat).result()
                wall.append(time.perf_counter() - began)
            game.play(move)
        print(f"{name}: {simulated / sum(cpu):.0f} shots simulated a CPU second; over {len(cpu)} moves,")
        for clock, times in (("CPU", sorted(cpu)), ("wall", sorted(wall))):
            middle, reach = len(times) // 2, math.ceil(Z * math.sqrt(len(times)) / 2)
            low, high = times[middle - reach], times[middle + reach]
            median = statistics.median(times)
            print(f"  {clock} s: median {median:.2f} ({low:.2f} to {high:.2f}), most {times[-1]:.2f}")
    game = start(("classic",), ["novice", "novice"], options.seed)
    all_computer_loop(game).run()
    began = time.perf_counter()
    thinker.review(game.record, PluginRegistry(), ["south", "north"]).result()
    print(f"review of {len(game.record.entries)} steps: {time.perf_counter() - began:.1f} s")
    thinker.close()


PARTS = {part.__name__: part for part in (twenties, ladder, planning, club, zombies, gentle, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--seed", type=int, default=100_000, help="the levels were tuned on seeds below 1000")
    parser.add_argument("--shots", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        for name in options.parts or PARTS:
            PARTS[name](pool, options)


if __name__ == "__main__":
    main()
