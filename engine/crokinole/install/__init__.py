"""This package installs, checks and removes plugins, and starts new ones from a template."""
