"""What the game tells a user when it cannot go on."""


class CrokinoleError(Exception):
    """A `CrokinoleError` is a fault whose message is written for the user."""

    def __str__(self) -> str:
        """Return the error's text as it was given, so that a `Message` stays translatable."""
        if len(self.args) == 1 and isinstance(self.args[0], str):
            return self.args[0]
        return super().__str__()


class BadInput(CrokinoleError):
    """A file, flag or choice that cannot be used. The message is for the user, and says what is allowed.

    A variant raises it from `__post_init__` or `new_game`, for options that do not go together.
    """


class Refused(CrokinoleError):
    """A shot or a move that the rules do not allow. It changes nothing, and costs no turn."""


class PluginError(CrokinoleError):
    """A plugin broke its side of the hooks. The message names it."""
