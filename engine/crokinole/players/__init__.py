"""This package holds the computer players and the coach, which know a variant only through its hooks.

A move begins in `computer`. `search` chooses a shot: `candidates` proposes shots by geometry, `sampling`
simulates each with the player's errors, and `evaluation` says what the resulting states are worth.
`thinker` runs moves, hints and reviews in worker processes.
"""
