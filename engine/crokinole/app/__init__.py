"""This package is the window, which is the only part of the game that draws."""
