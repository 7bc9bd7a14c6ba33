"""Reading and writing files: TOML, typed options, the user's folders, locks and format versions."""
