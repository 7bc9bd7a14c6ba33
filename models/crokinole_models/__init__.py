"""The board's measurements and the game's shaders, textures and sounds."""
