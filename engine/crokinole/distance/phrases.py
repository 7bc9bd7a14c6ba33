"""This module lists the set phrases that homes can say to each other. There is no free chat."""

from typing import Final

from crokinole.messages import msg

# Only a phrase's index is sent, so each home reads it in its own language. A change needs a new protocol.
PHRASES: Final = (
    msg("Nice shot!"),
    msg("Bad luck!"),
    msg("Oops!"),
    msg("Thank you!"),
    msg("Hello!"),
    msg("Good luck!"),
    msg("Back in a moment."),
    msg("I must go. See you later!"),
    msg("Good game!"),
)
