"""One game's tables: seats, the hand in play, clocks, bots and histories."""
