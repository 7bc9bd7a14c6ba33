"""A plugin of bots that behave well and badly, installed where other processes find it too."""

import json

from catalogue.kit import folder
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.installed import FORMAT, MANIFEST, plugins_folder
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.opponents import computer_or_bot

SOURCE = """
import gc, os, pathlib, socket, sys, time
from crokinole import *

TWENTY = Shot(speed=0.9)

def steady(turn):
    print("thinking aloud")
    return turn.ideas()[0] if turn.step.targets else TWENTY

def tires(turn):
    return TWENTY if turn.state.round == 1 and len(turn.state.discs_at("hand", turn.side)) > 1 else 1 / 0

def spins(turn):
    while True:
        pass

def lingers(turn):
    with socket.create_connection(("127.0.0.1", int(os.environ["LISTENER"]))):
        time.sleep(600)

def busy(turn):
    while True:
        turn.try_shot(TWENTY)

def nosy(turn):
    '''Write down all that it is told, and whether its process holds any of the game's own objects.'''
    held = [it for it in gc.get_objects() if type(it).__name__ in ("Referee", "Record", "Preset", "Game")]
    ideas = turn.ideas()
    told = [vars(turn) | {"_ask": None, "lot": turn.lot.getstate()}, held, sys.argv[1:], ideas]
    told += [turn.try_shot(TWENTY), turn.rehearse(ideas[0], 3)]
    pathlib.Path(os.environ["CROKINOLE_HOME"], "told.txt").write_text(repr(told), "utf-8")
    return TWENTY

def last(turn):
    assert all(isinstance(turn.weigh_choice(index), float) for index in range(len(turn.step.choices)))
    return len(turn.step.choices) - 1

SHOOTS = {
    "steady": steady, "tires": tires, "spins": spins, "busy": busy, "nosy": nosy, "lingers": lingers,
    "raises": lambda turn: 1 / 0,
    "quits": lambda turn: sys.exit(),
    "dies": lambda turn: os._exit(3),
    "sleeps": lambda turn: time.sleep(600),
    "silent": lambda turn: None,
    "wordy": lambda turn: Shot(speed="fast"),
    "wild": lambda turn: Shot(speed=60),
    "nan": lambda turn: Shot(speed=1, along=float("nan")),
    "thief": lambda turn: Idea(TWENTY, len(turn.state.discs) - 1),
    "tries-wild": lambda turn: turn.try_shot(Shot(speed=60)),
}

@hookimpl
def crokinole_bots():
    return [
        *(Bot(api=1, name=name, title=name.title(), shoot=shoot) for name, shoot in SHOOTS.items()),
        Bot(api=1, name="last", title="Last", shoot=steady, choose=last, hand="champion", figure="owl"),
        Bot(api=1, name="ninth", title="Ninth", shoot=steady, choose=lambda turn: 9),
        Bot(api=1, name="picky", title="Picky", shoot=steady, games=("zombies",), summary="Hunts zombies"),
    ]
"""


def install_bots(source=SOURCE):
    """Put the plugin in place as installing would, but without the second that checking it takes."""
    manifest = {"format": FORMAT.newest, "package": "crew", "version": "1.2", "code": "crokinole-code-1"}
    manifest["entries"] = {"crew": "crew_plugin"}
    folder(
        plugins_folder() / "crew", {MANIFEST: json.dumps(manifest), "crokinole-code-1/crew_plugin.py": source}
    )
    return PluginRegistry()


def game_with(registry, seats, *settings, variant="classic", modifiers=(), seed=1, first=0):
    preset = with_flags(find_preset(variant, registry), modifiers, settings, registry)
    players = [Player() if it == "human" else computer_or_bot(it, registry) for it in seats.split(",")]
    return Game.start(preset, registry, players, seed, trace=True, first=first)


def night_file(tmp_path, level):
    levels = {"A": "novice", "B": "novice", "C": level}
    players = ", ".join(f'{{name = "{name}", level = "{it}"}}' for name, it in levels.items())
    contents = {
        "short.toml": 'game = "tournament"\n[options]\ndiscs_per_side = 2\nrounds = 1',
        "night.toml": f'variant = "short.toml"\nseed = 1\ntie_breaks = ["twenties"]\nplayers = [{players}]',
    }
    return folder(tmp_path, contents) / "night.toml"
