"""`cardroom loadtest`: simulated players, and what they and the servers measure.

`run` directs a test from the command's own process. The players live in generator processes:
`worker` is one, and `crowd` is what it does. `player` and `table` are the path of each move.
"""
