"""Where the tournament service announces changes, as `ServerFrame`s for those who follow them."""


def tournament_subject(tournament_id: str) -> str:
    return f"cardroom.tournaments.{tournament_id}"


EVERY_TOURNAMENT_SUBJECT = tournament_subject("*")
