"""The screens at the table: a game, a replay, a review, a lesson and practice."""
