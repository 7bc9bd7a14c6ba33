"""Positions for the computer, and small variants that it has never heard of."""

from types import SimpleNamespace

from msgspec.structs import replace

from crokinole import RoundPlay, Variant, hookimpl
from crokinole.catalogue.plugins import Plugin, load_plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import game_from_flags
from crokinole.play.game import Game
from crokinole.play.loop import seats_asked
from crokinole.players.computer import choose_move
from crokinole.players.position import Position
from crokinole.players.search import Search
from rules.builders import placed, registry

THEIRS = 12  # north's first disc in singles; south's is 0
ZOMBIE = 8


def table(variant, seats, discs=None, *settings, modifiers=(), seed=0, on=None, **notes):
    """A game in which south is to shoot, with these discs moved from where they start."""
    on = on or registry()
    preset, players = game_from_flags(on, variant, list(modifiers), list(settings), seats, "novice")
    record = Game.start(preset, on, players, seed).record
    moved = [placed(record.start.discs[disc], where) for disc, where in (discs or {}).items()]
    return Game(
        replace(record, start=record.start.with_discs(moved).with_turn("south").with_notes(**notes)), on
    )


def last_shot(discs):
    """Singles with every disc in the gutter but south's first, and these."""
    return {**dict.fromkeys(range(1, 24), "gutter"), **discs}


def due(game):
    return Position.from_record(game.record, game.state, game.step, seats_asked(game.step)[0])


def plan(game, tries=30):
    """The shot that the computer means to play, and how fresh tries of it go."""
    search = Search(game.referee, due(game))
    flick = search.best(due(game).level.budget)
    return flick, search.fresh_samples(flick, tries)


def share(tries, disc, place):
    return sum(it.after.discs[disc].place == place for it in tries) / len(tries)


class OneRound(RoundPlay, frozen=True, kw_only=True):
    def points(self, tally):
        return tally

    def is_over(self, state):
        return True


def registry_of(rules):
    """The game "mine", which lives in this process alone."""

    @hookimpl
    def crokinole_variants():
        return [Variant(api=1, name="mine", title="Mine", options=rules)]

    plugin = load_plugin(
        Plugin("mine", "1", "test"), lambda: SimpleNamespace(crokinole_variants=crokinole_variants)
    )
    assert not plugin.error
    return PluginRegistry([plugin])


def meant_shot(game):
    """The shot that the computer chooses at any level, before its errors."""
    return choose_move(game.referee, due(game), SimpleNamespace(gauss=lambda *_: 0.0))
