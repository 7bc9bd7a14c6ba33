"""Finding plugins and presets, and making the rules of one game from them."""
