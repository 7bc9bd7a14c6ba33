"""This package runs slow work away from the window's thread: physics, the computer and club games."""
