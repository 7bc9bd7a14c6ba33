"""This package reads the mouse, the keyboard and gamepads, and turns them into events."""
