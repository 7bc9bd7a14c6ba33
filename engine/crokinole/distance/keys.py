"""This module derives a meeting's keys from its code, and signs and encrypts with them."""

import os
from typing import Annotated, Final

import msgspec
from nacl.exceptions import CryptoError
from nacl.public import SealedBox
from nacl.pwhash import argon2id
from nacl.secret import Aead
from nacl.signing import SigningKey, VerifyKey

from crokinole.distance.codes import code_for

Key = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]

# These never change with the protocol, so that homes of any two releases can find each other and say so.
_SALT: Final = b"crokinole codes."
_PASSES: Final = 3
_MEMORY: Final = 64 * 2**20


class Keys(msgspec.Struct, frozen=True):
    """`Keys` are what one home holds for a meeting. All but `signing_seed` come from the code."""

    code: str
    topic: str
    code_key: Key  # encrypts the bulletins
    signing_seed: Key


def new_keys() -> Keys:
    """Return a host's keys, with a new code. This is slow, so call it off the window's thread."""
    signing = SigningKey.generate()
    return _stretched(code_for(bytes(signing.verify_key)), bytes(signing))


def keys_for(code: str) -> Keys:
    """Return a guest's keys for a code. This is slow, so call it off the window's thread."""
    return _stretched(code, new_key())


def new_key() -> bytes:
    """Return a random key."""
    return os.urandom(32)


def _stretched(code: str, signing_seed: bytes) -> Keys:
    """Return the keys for a code. Argon2 makes it too costly for a relay to try every code."""
    derived = argon2id.kdf(48, code.encode(), _SALT, opslimit=_PASSES, memlimit=_MEMORY)
    return Keys(code, f"crokinole/{derived[32:].hex()}", derived[:32], signing_seed)


def can_seal_for(key: bytes) -> bool:
    """Return whether `Signer.seal_for` can use a key. Some that it cannot use still make good signatures."""
    try:
        VerifyKey(key).to_curve25519_public_key()
    except CryptoError:
        return False
    return True


class Signer:
    """A `Signer` signs and encrypts for one home. Nothing that it makes is valid in another meeting."""

    def __init__(self, keys: Keys) -> None:
        self._topic, self._signing = keys.topic.encode(), SigningKey(keys.signing_seed)
        self.key = bytes(self._signing.verify_key)  # by which the others know this home

    def sign(self, purpose: str, *parts: object) -> bytes:
        """Return this home's signature on these parts, which is valid for that purpose alone."""
        return self._signing.sign(msgspec.msgpack.encode((self._topic, purpose, parts))).signature

    def is_signed(self, key: bytes, signature: bytes, purpose: str, *parts: object) -> bool:
        """Return whether the home with that key made this signature on these parts."""
        try:
            VerifyKey(key).verify(msgspec.msgpack.encode((self._topic, purpose, parts)), signature)
        except CryptoError:
            return False
        return True

    def encrypt(self, key: bytes, data: bytes) -> bytes:
        """Return `data` encrypted with a shared key."""
        return bytes(Aead(key).encrypt(data, self._topic))

    def decrypt(self, key: bytes, data: bytes) -> bytes:
        """Return what `encrypt` was given, or raise ValueError."""
        try:
            return Aead(key).decrypt(data, self._topic)
        except CryptoError as error:
            raise ValueError("it cannot be decrypted") from error

    def seal_for(self, key: bytes, data: bytes) -> bytes:
        """Return `data` encrypted so that only the home with that key can read it."""
        return bytes(SealedBox(VerifyKey(key).to_curve25519_public_key()).encrypt(data))

    def unseal(self, data: bytes) -> bytes:
        """Return what was sealed for this home, or raise ValueError."""
        try:
            return SealedBox(self._signing.to_curve25519_private_key()).decrypt(data)
        except CryptoError as error:
            raise ValueError("it cannot be decrypted") from error
