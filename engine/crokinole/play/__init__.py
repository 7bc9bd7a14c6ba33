"""A game in play: its record, the loop that takes its moves, and its reports."""
