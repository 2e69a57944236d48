"""The calls that the service answers."""
