"""What a tournament decides. Nothing here does I/O, reads a clock or seeds its own randomness."""
