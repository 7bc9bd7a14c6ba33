"""Helpers for the tests of a plugin. They are public, as `crokinole` is; docs/hooks.md is the reference."""

from crokinole.testing.bench import Bench, check_plugin

__all__ = ["Bench", "check_plugin"]
