"""Everyone who has a name, wherever it was written, and their games under the names that they have now."""

from collections.abc import Iterable

from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.play.record import HUMAN
from crokinole.shots import SEATS
from crokinole.storage.past import PastGame
from crokinole.storage.people import People
from crokinole.storage.settings import MAX_NAME, Settings


def as_known_now(games: Iterable[PastGame], people: People) -> list[PastGame]:
    """The sound games, the first started first. A copy of a file counts once."""
    once = {game.id: game for game in sorted(games, key=lambda it: it.when.timestamp()) if not game.error}
    return [_renamed(game, people) for game in once.values()]


def _renamed(game: PastGame, people: People) -> PastGame:
    statistics = tuple(replace(it, name=people.now_called(it.name, game.when)) for it in game.statistics)
    if statistics == game.statistics:
        return game
    parts = [
        replace(it, name=people.now_called(it.name, game.when)) if it.level == HUMAN else it
        for it in game.digest.parts
    ]
    return replace(game, statistics=statistics, digest=replace(game.digest, parts=tuple(parts)))


def roster(games: Iterable[PastGame], people: People, settings: Settings) -> list[str]:
    """In the order of the alphabet. `games` are as they are known now."""
    names = [it.name for game in games for it in game.statistics]
    names += [*(getattr(settings, f"{seat}_name") for seat in SEATS), *people.names()]
    return [name for _, name in sorted({folded(it): it.strip() for it in names if it.strip()}.items())]


def checked_name(typed: str, taken: Iterable[str] = ()) -> str:
    """The name as it is kept. It may be empty."""
    name = typed.strip()
    if len(name) > MAX_NAME:
        raise BadInput(f"A name has at most {MAX_NAME} characters, and this one has {len(name)}.")
    if name and folded(name) in map(folded, taken):
        raise BadInput(f"There is a player called {name} already.")
    return name
