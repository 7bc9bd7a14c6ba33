"""This package holds what is on show at the table: playback, the camera, and the panels round the board."""
