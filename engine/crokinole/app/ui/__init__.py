"""The flat display: the canvas, the stack of screens, and the widgets that pages are made of."""
