"""What the game tells a user when it cannot go on."""


class CrokinoleError(Exception):
    """A fault whose message is written for the user."""


class BadInput(CrokinoleError):
    """A file, flag or choice that cannot be used. The message says what is allowed."""


class Refused(CrokinoleError):
    """A shot that the rules do not allow. It costs no turn."""


class PluginError(CrokinoleError):
    """A plugin broke its side of the hooks. The message names it."""
