"""Every subcommand of `cardroom admin`, under its heading in the help."""

import typer

from cardroom_admin.commands import (
    actions,
    archiving,
    audits,
    backups,
    cheating,
    chips,
    keys,
    notices,
    players,
    purchases,
    reports,
    room,
    seasons,
    support,
    tables,
    tournaments,
    webhooks,
)
from cardroom_admin.wiring import add_commands, shared_options

admin = typer.Typer(no_args_is_help=True, help="Look after a room: its players, chips and data.")
admin.callback()(shared_options)

add_commands(admin, "The room", room.status, room.dashboard, room.maintenance, room.drain)
add_commands(admin, "The room", actions.actions)
add_commands(admin, "Players", players.find, players.player, players.region)
add_commands(admin, "Players", players.reset, players.silence, players.unsilence)
add_commands(admin, "Players", players.ban, players.unban, chips.remove_load_test_players)
add_commands(admin, "Players", support.recovery_code, support.export, support.delete)
add_commands(admin, "Players", support.session)
add_commands(admin, "Notices", notices.send_notice, notices.notices, notices.withdraw_notice)
add_commands(admin, "Reports", reports.reports, reports.resolve, reports.dismiss)
add_commands(admin, "Chips", chips.statement, chips.credit, chips.debit)
add_commands(admin, "Chips", cheating.opponents, cheating.annul)
add_commands(admin, "The shop", purchases.purchases, purchases.purchase)
add_commands(admin, "The shop", purchases.grant_purchase, purchases.reverse_purchase)
add_commands(admin, "Tables", tables.tables, tables.table, tables.chat, tables.close, tables.hand)
add_commands(admin, "Tournaments", tournaments.tournaments, tournaments.tournament)
add_commands(admin, "Tournaments", tournaments.schedule_tournament, tournaments.end_series)
add_commands(admin, "Tournaments", tournaments.pause_tournament, tournaments.resume_tournament)
add_commands(admin, "Tournaments", tournaments.cancel_tournament, tournaments.disqualify)
add_commands(admin, "Seasons", seasons.seasons, seasons.set_season, seasons.remove_season)
add_commands(admin, "Events", webhooks.events, webhooks.webhooks, webhooks.add_webhook)
add_commands(admin, "Events", webhooks.update_webhook, webhooks.rotate_webhook_secret)
add_commands(admin, "Events", webhooks.replay_webhook, webhooks.resume_webhook)
add_commands(admin, "Events", webhooks.remove_webhook)
add_commands(admin, "The server API", keys.keys, keys.create_key, keys.revoke_key, keys.key_calls)
add_commands(admin, "Data", audits.audit, audits.release_hold, audits.refund_escrow)
add_commands(admin, "Data", audits.rebuild_boards, archiving.archive)
add_commands(admin, "Data", backups.backup, backups.rotate_backups, backups.restore)
add_commands(admin, "Data", backups.databases, backups.accept_database)
