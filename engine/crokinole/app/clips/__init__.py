"""This package makes an animated clip or a picture of one step of a game, with or without a window."""
