"""The names of a room's services."""

GATEWAY = "gateway"
BACKOFFICE = "backoffice"
TOURNAMENT = "tournament"
BACKENDS = ("accounts", "ledger", "leaderboard", "lobby", "matchmaking", TOURNAMENT, BACKOFFICE)


def table_service(game: str) -> str:
    """The name of the service that hosts a game's tables."""
    return f"table-{game}"
