"""This package holds the parts of the practice table, where a position is set up, studied and played on."""
