"""The load test of one tournament, whose entrants all run in the command's own process."""
