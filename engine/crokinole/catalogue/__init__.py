"""From plugins and TOML to the rules of one match."""
