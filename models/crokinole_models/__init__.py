"""This package holds the game's data: its boards, lessons, shaders, textures and sounds."""
