"""This module puts dates into words that can be translated, which `strftime` cannot do."""

from datetime import date
from typing import Final

from crokinole.messages import Message, msg

_MONTHS: Final = (
    msg("Jan"), msg("Feb"), msg("Mar"), msg("Apr"), msg("May"), msg("Jun"),
    msg("Jul"), msg("Aug"), msg("Sep"), msg("Oct"), msg("Nov"), msg("Dec"),
)  # fmt: skip


def date_text(day: date) -> Message:
    """Return a date as players read it, such as "3 Feb 2026"."""
    return msg("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)


def day_text(day: date) -> Message:
    """Return a date without its year, such as "3 Feb"."""
    return msg("{day} {month}", day=day.day, month=_MONTHS[day.month - 1])
