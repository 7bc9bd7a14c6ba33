"""What a plugin prints goes to standard error, so that it never gets into a report."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any, TextIO, cast

from crokinole.catalogue.watchdog import _plugin_call


def plugins_printing_aside() -> AbstractContextManager[object]:
    return redirect_stdout(cast(TextIO, _Sorted(sys.stdout)))


class _Sorted:
    """Asks who is writing. Redirecting round each hook would slow the search, and is not safe in threads."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if _plugin_call(sys._getframe()) else self._stream, name)
