"""The best results of each challenge."""

import hashlib
from contextlib import suppress
from datetime import datetime
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.errors import BadInput
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import Text
from crokinole.play.record import HUMAN, Record, now
from crokinole.play.wording import how_played, player_name


def _to_format_2(file: Document) -> None:
    """Results did not note hands and aids."""
    with suppress(KeyError, TypeError):  # a damaged file is reported when it is decoded
        for table in file["challenges"]:
            for best in table["bests"]:
                best["hands"] = ""


FORMAT: Final = Format("file", (_to_format_2,))


class Best(msgspec.Struct, frozen=True):
    """One result."""

    summary: Text
    when: datetime
    players: Text  # "Ann & Novice (computer)"
    helped: bool
    rank: tuple[int, ...]
    play: str  # a digest of the game, so that it is kept once
    hands: Text  # "real hand, aim line"; nothing if no person played, or it is not known


class Standing(msgspec.Struct, frozen=True):
    place: int  # in `bests`, from 1; or 0 if the earlier results could not be read
    bests: list[Best]
    warning: str = ""


class ChallengeBests(msgspec.Struct, frozen=True):
    """One challenge's table. `preset` with that many `seats` plays it again."""

    code: str
    preset: Preset
    seats: int
    bests: list[Best]  # the best first, and of equals the earliest


class _File(msgspec.Struct):
    challenges: list[ChallengeBests]  # the last played first


def keep_result(record: Record) -> Standing:
    """Enter a finished game in its challenge's table."""
    challenge = record.over and record.over.challenge
    if not challenge:
        raise ValueError("only a finished game with a challenge has a result to keep")
    preset = record.as_challenge(challenge)
    best = Best(
        challenge.summary,
        now(),
        _players(record),
        record.helped,
        challenge.rank,
        _digest(record),
        how_played(record),
    )
    played = ChallengeBests(challenge.code, preset, len(record.players), [best])
    try:
        tables = _file().update(lambda it: _File(_entered(played, it.challenges))).challenges
        warning = ""
    except (BadInput, UnicodeError) as error:
        warning = f"This result was not kept. {error}"
        stored, unreadable = all_bests()
        if unreadable:
            return Standing(0, [], warning)
        tables = _entered(played, stored)
    bests = next(table.bests for table in tables if _same(table, played))
    return Standing([it.play for it in bests].index(best.play) + 1, bests, warning)


def all_bests() -> tuple[list[ChallengeBests], str]:
    """Every challenge's table, the last played first, and a warning if their file is broken."""
    try:
        return [table for table in _file().read().challenges if table.bests], ""
    except BadInput as error:
        return [], str(error)


def _file() -> JsonFile[_File]:
    return JsonFile("bests.json", FORMAT, _File([]))


def _entered(played: ChallengeBests, tables: list[ChallengeBests]) -> list[ChallengeBests]:
    table = next((table for table in tables if _same(table, played)), replace(played, bests=[]))
    if any(best.play == played.bests[0].play for best in table.bests):
        return tables
    ranked = sorted([*table.bests, *played.bests], key=lambda best: best.rank, reverse=True)
    return [replace(table, bests=ranked), *(other for other in tables if other is not table)]


def _same(one: ChallengeBests, other: ChallengeBests) -> bool:
    renamed = replace(one.preset, title=other.preset.title, summary=other.preset.summary)
    return (one.code, one.seats, renamed) == (other.code, other.seats, other.preset)


def _players(record: Record) -> str:
    names = []
    for seat, player in record.players.items():
        computer = (
            f"{player.name} ({player.level})" if player.name else f"{player.level.capitalize()} (computer)"
        )
        names.append(player_name(record, seat) if player.level == HUMAN else computer)
    return " & ".join(names)


def _digest(record: Record) -> str:
    # Stored results are known by this, so what goes into it can never change.
    players = {seat: {"level": it.level, "name": it.name} for seat, it in record.players.items()}
    play = (record.seed, players, [entry.state.discs for entry in record.entries])
    return hashlib.sha256(msgspec.json.encode(play)).hexdigest()[:16]
