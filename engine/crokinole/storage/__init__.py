"""This package reads and writes what the game keeps on disk."""
