"""Who is online, where they sit, and which connected players want to know."""
