"""Marks for single cases of a parametrised test."""

import pytest


def slow(*values):
    """Return these parameters marked as slow, so that only `pytest -m ''` and `.ci/run` try them."""
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def slow_cases(*cases):
    """Do the same for a test with several parameters, whose cases are tuples."""
    return [pytest.param(*case, marks=pytest.mark.slow) for case in cases]
