"""Lessons and puzzles: setups with a goal."""

from crokinole.lessons.exercises import Exercise, course
from crokinole.lessons.goals import met

__all__ = ["Exercise", "course", "met"]
