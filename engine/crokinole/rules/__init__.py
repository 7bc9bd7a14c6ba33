"""The hooks, the referee that asks them, and the standard rules that variants build on."""
