"""Saved games by made-up people, who line up as the computer would and then make errors of their own."""

from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.club.findings import fingerprint
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.levels import LEVELS
from crokinole.players.novice import most_open_shot
from crokinole.shots import Shot
from crokinole.steps import Over, Shoot
from crokinole.storage.games import GameFile
from crokinole.storage.puzzles import (
    CostlyShot,
    Findings,
    KindTally,
    SeatFindings,
    keep_findings,
    puzzle_file,
)

FOUL = Shot(speed=0.2)  # which stops long before it reaches anything


def person(name="", **details):
    return Player(name=name, hand="real", aids="line", form=0.55, **details)


def start(registry, players, *settings, variant="classic", seed=1):
    preset = with_flags(find_preset(variant, registry), (), settings, registry)
    return Game.start(preset, registry, players, seed, trace=True, first=0)


def play_on(game, shots=10_000, choose=None):
    """Play until so many shots have been taken. `choose(game)` may give a shot in place of the novice's."""
    while not isinstance(game.step, Over) and (shots or not isinstance(game.step, Shoot)):
        if isinstance(game.step, Shoot):
            flick = most_open_shot(game.referee, game.state, game.step, game.record.preset.physics)
            shot = choose(game) if choose else None
            game.play(Flick(flick.pick, shot) if shot else flick)
            shots -= 1
        else:
            game.play(0 if hasattr(game.step, "choices") else None)
    return game


def south_fouls(game):
    return FOUL if game.step.picks[0].seat == "south" else None


def save(game, file=None):
    file = file or GameFile()
    assert not file.save(game.record)
    return file


def with_errors(shot, luck, errors):
    """The shot with that multiple of a club player's errors."""
    club = LEVELS["club"]
    aim, speed = luck.gauss(0, errors * club.aim_error), luck.gauss(0, errors * club.speed_error)
    return replace(shot, aim=shot.aim + aim, speed=min(max(shot.speed * (1 + speed), 0.1), 6))


def a_game_with_puzzles(registry, name="", count=1, **details):
    """A saved game in which south fouled every shot, with each stored as a puzzle, the later the costlier."""
    game = play_on(start(registry, [person(name, **details), Player("novice")]), 2 * count - 1, south_fouls)
    record, path = game.record, save(game).path
    costly = tuple(
        CostlyShot(step, 1, fingerprint(record, step + 1), 10.0 + step) for step in range(0, 2 * count, 2)
    )
    steps = len(record.entries)
    seats = {"south": SeatFindings(costly)}
    keep_findings(
        record.id, Findings(path.name, path.stat().st_size, steps, fingerprint(record, steps), seats)
    )
    return game, path


def a_weakness(game):
    """Store that south made take-outs as the second of the four hands would, and hardly a double."""
    kinds = {"take-outs": KindTally(50, 46, (50, 46, 40, 25)), "doubles": KindTally(20, 2, (18, 14, 9, 4))}
    found = puzzle_file().read().findings[game.record.id]
    keep_findings(game.record.id, replace(found, seats={"south": replace(found.seats["south"], kinds=kinds)}))
