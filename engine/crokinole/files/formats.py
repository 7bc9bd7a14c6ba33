"""The format number that every stored file carries, and the migrations from each number to the next."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from crokinole.errors import BadInput
from crokinole.files.codec import decode_json, encode_json
from crokinole.files.fields import as_toml
from crokinole.files.toml import error_context, read_bytes

MAX_BYTES: Final = 10_000_000
BYTE_ORDER_MARK: Final = b"\xef\xbb\xbf"

Document = MutableMapping[str, Any]
# It edits the document in place, so that a TOML file can keep its comments.
Migration = Callable[[Document], None]

_Stored = TypeVar("_Stored")


class _Numbered(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class Format:
    """One kind of stored file. To change its shape, append a migration: that raises its number."""

    noun: str
    migrations: tuple[Migration, ...] = ()  # the first takes format 1 to 2
    bulky: bool = False  # its migrations get each value as `msgspec.Raw`, and decode only what they need

    @property
    def newest(self) -> int:
        """The number that this release writes."""
        return len(self.migrations) + 1

    def upgrade(self, document: Document) -> None:
        """Bring a document to the newest format. One with no number, as people write them, is format 1."""
        number = document.get("format", 1)
        if isinstance(number, bool) or number not in range(1, self.newest + 1):
            written = f"{as_toml(number):.60}"
            if isinstance(number, int) and number > self.newest:
                raise BadInput(
                    f"a newer release wrote this {self.noun} (format {written}); upgrade to open it"
                )
            allowed = f"from 1 to {self.newest}" if self.migrations else "1"
            raise BadInput(f"format must be {allowed}, not {written}")
        for migrate in self.migrations[int(number) - 1 :]:
            migrate(document)
        document["format"] = self.newest

    def decode(self, data: bytes, kind: type[_Stored]) -> _Stored:
        """JSON of any known format. Raises BadInput for another number, and ValueError if it is damaged."""
        try:
            if (number := msgspec.json.decode(data, type=_Numbered).format) != self.newest:
                shape: Any = dict[str, msgspec.Raw] if self.bulky else Any
                document = msgspec.json.decode(data, type=shape)
                document["format"] = number
                self.upgrade(document)
                data = encode_json(document)
            return decode_json(data, kind)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from error

    def read(self, path: Path, kind: type[_Stored]) -> _Stored:
        """A whole JSON file. Raises BadInput, naming it."""
        with error_context(path):
            try:
                return self.decode(read_bytes(path, MAX_BYTES).removeprefix(BYTE_ORDER_MARK), kind)
            except ValueError as error:
                raise BadInput(f"it is damaged ({error})") from error
