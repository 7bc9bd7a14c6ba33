"""What is on show at the table: playback, the camera, and the display around the board."""
