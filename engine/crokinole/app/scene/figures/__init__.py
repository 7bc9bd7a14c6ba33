"""This package carves the wooden animals, poses them in their chairs, and takes their portraits."""
