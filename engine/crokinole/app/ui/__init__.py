"""This package is the 2D interface: the canvas, the stack of screens, and the widgets of pages."""
