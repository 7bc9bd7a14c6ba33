"""What is worked out over many games."""
