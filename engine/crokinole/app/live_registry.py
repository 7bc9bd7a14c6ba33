"""The registry of a running program, in which plugins come and go."""

from crokinole.catalogue.registry import PluginRegistry


class LiveRegistry:
    def __init__(self, registry: PluginRegistry) -> None:
        self.registry = registry

    def reload(self) -> PluginRegistry:
        """Look for plugins again."""
        self.registry = PluginRegistry()
        return self.registry
