"""This package holds the table of a game with friends in other homes, and that table's parts."""
