"""The scripts that make the baked textures and the room."""
