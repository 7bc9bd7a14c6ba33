"""This package reads, checks, installs and writes themes: the table's pictures, woods, light and sounds."""
