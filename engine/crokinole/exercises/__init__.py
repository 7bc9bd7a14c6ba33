"""This package holds single shots outside a game: setups, their goals, lessons, puzzles and drills."""
