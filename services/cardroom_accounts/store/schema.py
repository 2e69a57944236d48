"""The tables as the code sees them. `migrations` creates them."""

import sqlalchemy as sa

metadata = sa.MetaData()

# A deleted player keeps a row with nothing personal in it, since other services keep the id.
players = sa.Table(
    "players",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("display_name", sa.Text, nullable=False),
    sa.Column("picture_id", sa.Text, nullable=False),
    sa.Column("email", sa.Text),
    sa.Column("mix", sa.LargeBinary, nullable=False),  # a cardroom.v1.Mix
    sa.Column("granted", sa.Boolean, nullable=False),
    sa.Column("deleted", sa.Boolean, nullable=False),
    sa.Column("silenced_until_ms", sa.BigInteger, nullable=False),
    sa.Column("ban_reason", sa.Text, nullable=False),
    sa.Column("ban_ends_at_ms", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("boards_ban_reason", sa.Text, nullable=False, server_default=""),
    sa.Column("boards_ban_ends_at_ms", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("withheld_name", sa.Text, nullable=False, server_default=""),
    sa.Index("players_email", "email", unique=True),
)

# One row: the rules that every stored name has been held to.
name_review = sa.Table("name_review", metadata, sa.Column("rules_id", sa.Text, nullable=False))

region_choices = sa.Table(
    "region_choices",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("since_ms", sa.BigInteger, primary_key=True),
    sa.Column("region", sa.Text, nullable=False),  # empty for none
)

sign_up_networks = sa.Table(
    "sign_up_networks",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("scheme", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Index("sign_up_networks_created", "created_at_ms"),
)

# A revoked session forgets its player but keeps its row, so that its key never works again.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("session_id", sa.Text, primary_key=True),
    sa.Column("key_hash", sa.Text),  # none once a ban has moved the key to a new session
    sa.Column("player_id", sa.Text),
    sa.Column("created_at_ms", sa.BigInteger),
    sa.Column("tokens_expire_at_ms", sa.BigInteger),
    sa.Column("end_cause", sa.Text),
    sa.Index("sessions_key", "key_hash", unique=True),
    sa.Index("sessions_player", "player_id"),
    sa.Index("sessions_revoked", "tokens_expire_at_ms"),
)

# One row: how every live session's id starts. Restoring a backup changes it.
session_era = sa.Table("session_era", metadata, sa.Column("id_prefix", sa.Text, nullable=False))

# One row: a late reading of the clock by which tokens expire, and of the wall clock with it.
token_clock = sa.Table(
    "token_clock",
    metadata,
    sa.Column("time_ms", sa.BigInteger, nullable=False),
    sa.Column("wall_ms", sa.BigInteger, nullable=False),
)

recovery_codes = sa.Table(
    "recovery_codes",
    metadata,
    sa.Column("code_hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("confirmed", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Index("recovery_codes_player", "player_id"),
)

identities = sa.Table(
    "identities",
    metadata,
    sa.Column("issuer", sa.Text, primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("provider", sa.Text, nullable=False),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("linked_at_ms", sa.BigInteger, nullable=False),
    sa.Index("identities_player", "player_id"),
)

# The identities of a banned player whose account was deleted, as hashes, until the ban ends.
barred_identities = sa.Table(
    "barred_identities",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
)

# An attempt has a row from when its provider's answer is accepted until it expires.
provider_attempts = sa.Table(
    "provider_attempts",
    metadata,
    sa.Column("attempt_id", sa.Text, primary_key=True),
    sa.Column("answer_hash", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("used_by", sa.Text, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
)

# The recovery code that support last issued for a player.
support_codes = sa.Table(
    "support_codes",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("idempotency_key", sa.Text, nullable=False),
    sa.Column("nonce", sa.Text, nullable=False),
    sa.Column("code_hash", sa.Text, nullable=False),
    sa.Column("used", sa.Boolean, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    sa.Index("support_codes_hash", "code_hash"),
)

# A spent code's row stays for a day, to count towards the limits.
email_codes = sa.Table(
    "email_codes",
    metadata,
    sa.Column("code_id", sa.Text, primary_key=True),
    sa.Column("address_hash", sa.Text, nullable=False),
    sa.Column("player_id", sa.Text, nullable=False),  # who is linking; empty for a restore
    sa.Column("nonce", sa.Text, nullable=False),
    sa.Column("tries_left", sa.Integer, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    sa.Column("mailed", sa.Boolean, nullable=False),  # or else it is a decoy
    sa.Column("source_hash", sa.Text, nullable=False, server_default=""),  # who asked for it
    sa.Column("tries_left_elsewhere", sa.Integer, nullable=False, server_default="3"),
    sa.Index("email_codes_live", "address_hash", "player_id", "tries_left"),
    sa.Index("email_codes_mailed", "address_hash", "mailed"),
    sa.Index("email_codes_player", "player_id"),
    sa.Index("email_codes_created", "created_at_ms"),
)

# Mail that waits to go. Its row goes with it, and so does the address.
outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("letter_id", sa.Text, primary_key=True),  # the code's id, if it carries one
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("send_to", sa.Text, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    sa.Column("nonce", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("send_at_ms", sa.BigInteger, nullable=False),
    sa.Index("outbox_due", "send_at_ms"),
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("picture_id", sa.Text, primary_key=True),
    sa.Column("media_type", sa.Text, nullable=False),
    sa.Column("image", sa.LargeBinary, nullable=False),
)

lifetime_scores = sa.Table(
    "lifetime_scores",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("score", sa.BigInteger, nullable=False),
)

designs = sa.Table(
    "designs",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("design_id", sa.Text, primary_key=True),
    sa.Column("request_hash", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("mix", sa.LargeBinary, nullable=False),  # a cardroom.v1.Mix
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
)

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("blocked_id", sa.Text, primary_key=True),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Index("blocks_blocked", "blocked_id"),
)

# A message that was read or withdrawn leaves an empty row for a while, so that it is sent once.
inbox = sa.Table(
    "inbox",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),  # or `EVERYONE`
    sa.Column("message_id", sa.Text, primary_key=True),
    sa.Column("sender_id", sa.Text, nullable=False),  # empty for the room
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("sent_at_ms", sa.BigInteger, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    sa.Column("unread", sa.Boolean, nullable=False),
    sa.Column("message", sa.LargeBinary, nullable=False),  # a cardroom.v1.InboxMessage
    sa.Index("inbox_sender", "sender_id"),
    sa.Index("inbox_topic", "topic", "player_id"),
    sa.Index("inbox_expiry", "expires_at_ms"),
)

friendships = sa.Table(
    "friendships",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("friend_id", sa.Text, primary_key=True),
    sa.Column("since_ms", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

friend_requests = sa.Table(
    "friend_requests",
    metadata,
    sa.Column("sender_id", sa.Text, primary_key=True),
    sa.Column("recipient_id", sa.Text, primary_key=True),
    sa.Column("sent_at_ms", sa.BigInteger, nullable=False),
    sa.Column("cancelled", sa.Boolean, nullable=False),
    sa.Column("declined", sa.Boolean, nullable=False),
    sa.Column("stopped", sa.Boolean, nullable=False),
    sa.Index("friend_requests_recipient", "recipient_id"),
    sa.Index("friend_requests_sent", "sent_at_ms"),
)

friend_preferences = sa.Table(
    "friend_preferences",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text),
    sa.Column("requests_off", sa.Boolean, nullable=False),
    sa.Column("appear_offline", sa.Boolean, nullable=False),
    sa.Index("friend_preferences_code", "code", unique=True),
)

reports = sa.Table(
    "reports",
    metadata,
    sa.Column("reporter_id", sa.Text, primary_key=True),  # empty for the server
    sa.Column("idempotency_key", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("display_name", sa.Text, nullable=False),  # theirs when it was made
    sa.Column("kind", sa.Integer, nullable=False),
    sa.Column("comment", sa.Text, nullable=False),
    sa.Column("quoted_lines", sa.JSON, nullable=False),  # as the reporter gave them
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("hand_id", sa.Text, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("report_id", sa.Text, nullable=False),
    sa.Column("dismissed", sa.Boolean, nullable=False),  # closed, even if it was upheld
    sa.Column("upheld", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("note", sa.Text, nullable=False, server_default=""),
    sa.Column("resolved_at_ms", sa.BigInteger, nullable=False, server_default="0"),
    sa.Index("reports_id", "report_id", unique=True),
    sa.Index("reports_player", "player_id"),
    sa.Index("reports_created", "created_at_ms"),
)

report_chats = sa.Table(
    "report_chats",
    metadata,
    sa.Column("report_id", sa.Text, primary_key=True),
    sa.Column("state", sa.Integer, nullable=False),  # a FiledReport.ChatState
    sa.Column("lines", sa.JSON, nullable=False),
    sa.Index("report_chats_state", "state"),
)

operator_actions = sa.Table(
    "operator_actions",
    metadata,
    sa.Column("action_id", sa.Text, primary_key=True),
    sa.Column("operator", sa.Text, nullable=False),
    sa.Column("command", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("started_at_ms", sa.BigInteger, nullable=False),
    # Nobody described it, so its first call does.
    sa.Column("from_calls", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("operator_actions_started", "started_at_ms"),
    sa.Index("operator_actions_subject", "subject"),
)

operator_calls = sa.Table(
    "operator_calls",
    metadata,
    sa.Column("call_id", sa.Text, primary_key=True),
    sa.Column("action_id", sa.Text, nullable=False),
    sa.Column("operator", sa.Text, nullable=False),
    sa.Column("method", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("started_at_ms", sa.BigInteger, nullable=False),
    sa.Index("operator_calls_action", "action_id", "started_at_ms"),
    sa.Index("operator_calls_subject", "subject"),
)

# The runtime creates it and appends to it.
feed = sa.table("feed", sa.column("subject", sa.Text))
