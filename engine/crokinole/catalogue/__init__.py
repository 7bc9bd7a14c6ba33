"""This package finds plugins, presets and boards, and makes the rules of one game from them."""
