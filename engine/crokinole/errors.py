"""This module defines the errors that the game shows to a user when it cannot go on."""


class CrokinoleError(Exception):
    """A `CrokinoleError` is a fault whose message is written for the user."""

    def __str__(self) -> str:
        """Return the error's text as it was given, so that a `Message` stays translatable."""
        if len(self.args) == 1 and isinstance(self.args[0], str):
            return self.args[0]
        return super().__str__()


class BadInput(CrokinoleError):
    """`BadInput` is raised for a file, flag or choice that cannot be used. Its text says what is allowed.

    A variant raises it from `__post_init__` or `new_game`, for options that do not go together.
    """


class Refused(CrokinoleError):
    """`Refused` is raised for a shot or move that the rules do not allow. It costs no turn."""


class PluginError(CrokinoleError):
    """`PluginError` is raised when a plugin's hook fails or gives a bad answer. Its text names the plugin."""


class NoWindow(CrokinoleError):
    """`NoWindow` is raised when no window can be opened: there is no display, or its OpenGL is too old."""
