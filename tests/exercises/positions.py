"""Positions for tests: typed by hand, or reached by loose play in any kind of game."""

from random import Random

from crokinole.errors import Refused
from crokinole.exercises.setup import setup_from
from crokinole.exercises.setup_writing import setup_text
from crokinole.files.toml import parse_toml
from crokinole.play.shooting import Flick
from crokinole.shots import Shot
from crokinole.steps import Choose, Pick, Shoot
from players.fresh_positions import start

DISC = "[[discs]]\nside = 1\nx = 0.0\ny = 150.0\n"


def typed(registry, text, game="tournament"):
    return setup_from(parse_toml(f'game = "{game}"\n{text}'), registry)


def read_back(setup, registry):
    return setup_from(parse_toml(setup_text(setup, registry)), registry)


def give_up_the_round(game):
    """Every disc that is left stops far short. Returns the seats in the order in which they shot."""
    seats, round_ = [], game.state.round
    while game.state.round == round_ and not game.record.over:
        if isinstance(game.step, Shoot):
            seats.append((pick := game.step.picks[0]).seat)
            game.play(Flick(Pick(pick.seat, pick.disc), Shot(along=40, speed=0.05)))
        else:
            game.play()
    return seats


def loosely_played(kind, steps, seed=1):
    """A game after so many steps, whose shots go roughly at the centre with any disc on offer."""
    game, luck = start(kind, seed, "club"), Random(seed)
    while len(game.record.entries) < steps and not game.record.over:
        if not isinstance(game.step, Shoot):
            game.play(0 if isinstance(game.step, Choose) else None)
            continue
        shot = Shot(along=luck.uniform(-20, 20), aim=luck.gauss(0, 2), speed=luck.uniform(0.75, 1.2))
        try:
            game.play(Flick(luck.choice(game.step.picks), shot))
        except Refused:
            continue
    return game
