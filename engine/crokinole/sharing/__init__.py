"""This package writes what a player made into a file for a friend, and opens such files."""
