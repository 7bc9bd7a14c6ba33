"""This package runs a game: it has the record, the loop that takes moves, and the reports."""
