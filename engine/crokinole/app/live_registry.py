"""This module holds the plugin registry of a running program, in which plugins come and go."""

from crokinole.catalogue.registry import PluginRegistry


class LiveRegistry:
    """A `LiveRegistry` holds the `registry` that is in force, which is replaced when plugins change."""

    def __init__(self, registry: PluginRegistry) -> None:
        self.registry = registry

    def reload(self) -> PluginRegistry:
        """Look for plugins again, and return the new registry."""
        self.registry = PluginRegistry()
        return self.registry
