"""This module keeps a meeting's log, in which each item is signed with the hash of the one before."""

from hashlib import blake2b
from typing import Annotated

import msgspec

from crokinole.distance.items import MAX_ITEM_BYTES, Count, HomeNumber, Item, pack, unpack
from crokinole.distance.keys import Signature, Signer


class SignedItem(msgspec.Struct, frozen=True, array_like=True):
    """A `SignedItem` is an item as it is stored and sent: packed, encrypted, and signed by its writer."""

    number: Count
    home: HomeNumber
    body: Annotated[bytes, msgspec.Meta(max_length=MAX_ITEM_BYTES + 40)]
    signature: Signature


class Log:
    """A `Log` is a chain of signed items. It only grows, and knows nothing of what its items mean."""

    def __init__(self, signer: Signer, items: tuple[SignedItem, ...]) -> None:
        self._signer = signer
        self.items: tuple[SignedItem, ...] = ()
        self._hashes = [b""]
        for signed in items:
            self.append(signed)

    def __len__(self) -> int:
        return len(self.items)

    def hash_of_first(self, count: int) -> bytes:
        """Return the hash of the first `count` items, by which two homes know that theirs are the same."""
        return self._hashes[count]

    def is_signed_by(self, key: bytes, signed: SignedItem) -> bool:
        """Return whether the home with that key wrote this item to follow those before it in this log."""
        parts = signed.number, signed.home, self._hashes[signed.number], signed.body
        return self._signer.is_signed(key, signed.signature, "item", *parts)

    def append(self, signed: SignedItem) -> None:
        """Add an item to the end."""
        self.items += (signed,)
        self._hashes.append(blake2b(self._hashes[-1] + signed.body, digest_size=32).digest())

    def sign(self, item: Item, home: int, log_key: bytes) -> SignedItem:
        """Return an item of this home's, ready to be appended. Raise BadInput if it is too large."""
        body = self._signer.encrypt(log_key, pack(item, MAX_ITEM_BYTES))
        signature = self._signer.sign("item", len(self), home, self._hashes[-1], body)
        return SignedItem(len(self), home, body, signature)

    def read(self, signed: SignedItem, log_key: bytes) -> Item:
        """Return what a signed item holds. Raise ValueError if it is damaged."""
        item: Item = unpack(self._signer.decrypt(log_key, signed.body), Item)
        return item
