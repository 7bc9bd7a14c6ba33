"""This package has the pages that lead up to a game with friends elsewhere."""
