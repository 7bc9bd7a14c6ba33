"""This package reads and writes files: TOML, typed options, the user's folders, locks and format versions."""
