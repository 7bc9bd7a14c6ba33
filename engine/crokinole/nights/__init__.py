"""This package runs a club night: its log, its draws and its standings. It reads and writes no file."""
