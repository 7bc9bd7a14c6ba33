"""Computer players. They know no variant: they act on the step that the rules hand them."""
