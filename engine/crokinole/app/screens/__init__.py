"""This package holds the screens at the table: a game, a replay, a review, a lesson, a drill and practice."""
