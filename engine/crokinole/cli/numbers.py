"""This module reads the whole numbers that flags take, and says in plain words what is wrong with one."""

from collections.abc import Callable

import typer


def whole_number(least: int | None = None, most: int | None = None) -> Callable[[str], int]:
    """Return the parser for a flag that takes a whole number, within any limits that are given."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise typer.BadParameter(
                f"it must be a whole number in digits, such as 3, not {text!r}"
            ) from None
        if (least is not None and number < least) or (most is not None and number > most):
            limits = f"{least} or more" if most is None else f"from {least} to {most}"
            raise typer.BadParameter(f"it must be {limits}, not {number}")
        return number

    return parse
