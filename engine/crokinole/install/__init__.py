"""Installing, checking and starting plugins."""
