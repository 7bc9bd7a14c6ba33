"""This package holds the scripts that generate the wood textures, the room's mesh and the sounds."""
