"""`cardroom play`: a table in a terminal.

`visit` runs a stay from sign-in to cash-out. `narrator` writes the log, `panel` draws the table,
`human` acts on what is typed, and `games` holds what differs from game to game.
"""
