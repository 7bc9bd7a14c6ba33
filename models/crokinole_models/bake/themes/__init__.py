"""This package bakes the example themes. Run it as `python -m crokinole_models.bake.themes FOLDER`."""
