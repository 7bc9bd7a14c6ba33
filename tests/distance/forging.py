"""Messages that no honest copy of the game would send, for the relays in memory."""

import json
import zlib

import msgspec
from msgspec.structs import replace

from crokinole.distance.bulletins import Bulletin, open_message, seal
from crokinole.distance.items import MAX_ITEM_BYTES, Played, pack
from crokinole.distance.keys import Signer, keys_for
from crokinole.distance.log import Log, SignedItem
from crokinole.play.game import Game
from crokinole.storage.records import entry_json
from distance.homes import quick_move
from rules.builders import registry

BOMB = zlib.compress(b"[" + b"0," * 7_000_000 + b"0]", 9)


def zipped(document):
    return zlib.compress(json.dumps(document).encode())


def unzipped(packed):
    return json.loads(zlib.decompress(packed))


def next_step(home, luck):
    """A sound item for the shot that is due in a home's game."""
    game = Game(home.record, registry(), trace=True)
    return item_of(game.play(quick_move(game, home.live.seat, luck)))


def item_of(entry):
    return Played(msgspec.Raw(entry_json(entry)), None, None, None, False)


class Forger:
    """Somebody with the code, who signs whatever a test wishes."""

    def __init__(self, town, keys, saved=None):
        self.relay, self.keys, self.signer, self.saved = town.network.relay, keys, Signer(keys), saved
        self.number, self.usual = 0, Bulletin(visit=2**40, attending=True)

    @classmethod
    def stranger(cls, town, code):
        return cls(town, keys_for(code))

    @classmethod
    def in_place_of(cls, town, home):
        """Stop a home, and go on with its keys as a changed program would."""
        home.kill()
        saved = home.saved_meeting
        forger = cls(town, saved.keys, saved)
        last = [opened for opened in forger.read(town.network.sent) if opened.key == forger.signer.key]
        bulletins = [opened.content for opened in last if isinstance(opened.content, Bulletin)]
        forger.usual = replace(bulletins[-1], visit=2**40, items=())
        return forger

    def read(self, messages):
        opened = (open_message(sent.data, self.signer, self.keys.code_key) for sent in messages)
        return list(filter(None, opened))

    def message(self, **fields):
        self.number += 1
        bulletin = replace(self.usual, number=self.number, **fields)
        return seal(bulletin, "Mallory", self.signer, self.keys.code_key)

    def post(self, data, slot=None):
        self.relay.publish(self.keys.topic, slot or self.signer.key.hex()[:16], data, keep=False)

    def send(self, **fields):
        self.post(self.message(**fields))

    def signed(self, item, home, saved=None):
        """Sign an item, or packed bytes, as the next in a log, in the name of the home with that number."""
        saved = saved or self.saved
        packed = item if isinstance(item, bytes) else pack(item, MAX_ITEM_BYTES)
        body, number = self.signer.encrypt(saved.log_key, packed), len(saved.log)
        before = Log(self.signer, saved.log).hash_of_first(number)
        return SignedItem(number, home, body, self.signer.sign("item", number, home, before, body))
