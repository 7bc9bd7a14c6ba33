"""This package has public helpers for the tests of a plugin. docs/hooks.md is the reference."""

from crokinole.errors import Refused
from crokinole.testing.bench import Bench, check_plugin

__all__ = ["Bench", "Refused", "check_plugin"]
