"""This package has the hooks, the referee that calls them, and the standard rules that variants build on."""
