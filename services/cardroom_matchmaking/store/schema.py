"""The matchmaker's data."""

import sqlalchemy as sa

from cardroom_games.configs import STANDARD_QUEUE
from cardroom_matchmaking.domain.queues import DEFAULT_TERMS
from cardroom_room.tables.projection import define_schema

metadata = sa.MetaData()

_WAITING = sa.text("ended_at_ms IS NULL")
_ENDED = sa.text("ended_at_ms IS NOT NULL")
IN_PARTY = sa.text("party_id != ''")

tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("stake_cents", sa.BigInteger, nullable=False),
    sa.Column("stack_cents", sa.BigInteger, nullable=False),
    sa.Column("decline_bots", sa.Boolean, nullable=False),
    sa.Column("queue", sa.Text, nullable=False, server_default=STANDARD_QUEUE),
    sa.Column("terms", sa.Text, nullable=False, server_default=DEFAULT_TERMS),
    sa.Column("party_id", sa.Text, nullable=False, server_default=""),
    sa.Column("accept_parties", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("present", sa.Boolean, nullable=False),  # what the latest report said
    sa.Column("seen_at_ms", sa.BigInteger, nullable=False),
    sa.Column("seating_id", sa.Text),  # while it is set, only that seating can end the ticket
    sa.Column("cancel_asked", sa.Boolean, nullable=False),
    sa.Column("status", sa.Integer, nullable=False),  # a `cardroom.v1.TicketStatus`
    sa.Column("ended_at_ms", sa.BigInteger),
    sa.Column("table_id", sa.Text),
    sa.Column("failure", sa.LargeBinary),  # a `cardroom.v1.Refusal`
    # 0 until every member of the party has a ticket.
    sa.Column("party_size", sa.Integer, nullable=False, server_default="0"),
    sa.Index(
        "tickets_waiting",
        "player_id",
        unique=True,
        sqlite_where=_WAITING,
        postgresql_where=_WAITING,
    ),
    sa.Index("tickets_by_end", "ended_at_ms", sqlite_where=_ENDED, postgresql_where=_ENDED),
    sa.Index("tickets_by_player", "player_id", "ended_at_ms"),
    sa.Index("tickets_by_seating", "seating_id"),
    sa.Index("tickets_by_party", "party_id", sqlite_where=IN_PARTY, postgresql_where=IN_PARTY),
)

# Two devices that ask for the same thing share one ticket, each under its own key.
ticket_keys = sa.Table(
    "ticket_keys",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("idempotency_key", sa.Text, primary_key=True),
    sa.Column("ticket_id", sa.Text, nullable=False),
    sa.Index("ticket_keys_by_ticket", "ticket_id"),
)

# The members of each party, and then those invited. A player is a member of one party at most.
party_places = sa.Table(
    "party_places",
    metadata,
    sa.Column("party_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, nullable=False),  # 0 for the leader
    sa.Column("invited_at_ms", sa.BigInteger),  # null for a member
    sa.Column("active_at_ms", sa.BigInteger, nullable=False),  # the party's last change or ticket
    sa.Index("party_places_by_player", "player_id", "invited_at_ms"),
    sa.Index("party_places_by_activity", "active_at_ms"),
)

# A call to a table that has been decided on, and whose outcome is not yet recorded.
seatings = sa.Table(
    "seatings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("opens_table", sa.Boolean, nullable=False),
    sa.Column("request", sa.LargeBinary, nullable=False),  # an `OpenTableRequest` or `SitRequest`
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("due_at_ms", sa.BigInteger, nullable=False),  # when any replica may try again
    sa.Column("unanswered", sa.Boolean, nullable=False),
    sa.Column("abandoned", sa.Boolean, nullable=False),  # it is being undone
)

# Open matched and party tables. The counts of chairs come from the table services' feeds.
tables, chairs = define_schema(
    metadata,
    sa.Column("queue", sa.Text, nullable=False, server_default=STANDARD_QUEUE),
    sa.Column("terms", sa.Text, nullable=False, server_default=DEFAULT_TERMS),
    sa.Column("for_parties", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("rating", sa.Integer),
    sa.Column("people", sa.Integer, nullable=False),
    sa.Column("bots", sa.Integer, nullable=False),
    sa.Column("empty", sa.Integer, nullable=False),
    sa.Column("inviting", sa.Boolean, nullable=False),
    sa.Column("avoid_until_ms", sa.BigInteger, nullable=False),
    sa.Index("tables_by_queue", "game", "stake_cents", "realm", "inviting"),
)
