"""This package plays a game between homes, which exchange a signed and encrypted log through relays."""
