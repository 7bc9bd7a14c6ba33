"""Single shots outside a game: setups, their goals, and the lessons and puzzles made of them."""
