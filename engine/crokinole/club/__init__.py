"""This package works out what spans many games: club nights, the season, ratings and statistics."""
