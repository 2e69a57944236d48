"""Complaints about players, kept for the operator."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_accounts.ids import random_id
from cardroom_accounts.schema import reports
from cardroom_accounts.store import players
from cardroom_accounts.store.pages import newest_first
from cardroom_accounts.store.transactions import Change
from cardroom_proto.operator.v1.accounts_pb2 import (
    FiledReport,
    ListReportsRequest,
    ListReportsResponse,
)
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import Report
from cardroom_runtime.clock import DAY_MS

MAX_REPORTS_A_DAY = 20
KEPT_MS = 90 * DAY_MS

_CONTENTS = ("player_id", "kind", "comment", "quoted_lines", "table_id", "hand_id")


def add(change: Change, reporter_id: str, idempotency_key: str, report: Report) -> None:
    contents = {name: getattr(report, name) for name in _CONTENTS}
    contents["quoted_lines"] = [
        {"text": line.text, "sent_at_ms": line.sent_at_ms} for line in report.quoted_lines
    ]
    theirs = reports.c.reporter_id == reporter_id
    first = change.sql.execute(
        sa.select(*reports.c[_CONTENTS]).where(theirs, reports.c.idempotency_key == idempotency_key)
    ).first()
    if first is not None:
        if first._asdict() != contents:
            raise Refusal("KEY_REUSED", "This key was used for a different report.")
        return
    reported = players.get(change.sql, report.player_id)
    today = sa.select(sa.func.count()).where(
        theirs, reports.c.created_at_ms > change.now_ms - DAY_MS
    )
    if change.sql.execute(today).scalar_one() >= MAX_REPORTS_A_DAY:
        problem = f"A player may make {MAX_REPORTS_A_DAY} reports a day."
        raise Refusal("LIMIT_REACHED", problem, limit=MAX_REPORTS_A_DAY)
    change.sql.execute(
        reports.insert().values(
            report_id=random_id(),
            dismissed=False,
            reporter_id=reporter_id,
            idempotency_key=idempotency_key,
            display_name=reported.display_name,
            created_at_ms=change.now_ms,
            **contents,
        )
    )


def made_by(sql: sa.Connection, reporter_id: str) -> list[Report]:
    rows = sql.execute(
        sa.select(*reports.c[_CONTENTS], reports.c.created_at_ms)
        .where(reports.c.reporter_id == reporter_id)
        .order_by(reports.c.created_at_ms)
    )
    return [Report(**row) for row in rows.mappings()]


def page(sql: sa.Connection, asked: ListReportsRequest) -> ListReportsResponse:
    query = reports.select()
    if asked.player_id:
        query = query.where(reports.c.player_id == asked.player_id)
    if not asked.include_dismissed:
        query = query.where(~reports.c.dismissed)
    by = (reports.c.created_at_ms, reports.c.report_id)
    rows, next_token = newest_first(sql, query, by, asked.page_size, asked.page_token)
    filed = [
        FiledReport(
            report_id=row.report_id,
            reporter_id=row.reporter_id,
            report=Report(**{name: getattr(row, name) for name in (*_CONTENTS, "created_at_ms")}),
            display_name=row.display_name,
            dismissed=row.dismissed,
        )
        for row in rows
    ]
    return ListReportsResponse(reports=filed, next_page_token=next_token)


def count_open(sql: sa.Connection, *, about: str | None = None) -> int:
    query = sa.select(sa.func.count()).where(~reports.c.dismissed)
    if about is not None:
        query = query.where(reports.c.player_id == about)
    return sql.execute(query).scalar_one()


def dismiss(change: Change, report_ids: set[str]) -> None:
    mark = reports.update().where(reports.c.report_id.in_(report_ids)).values(dismissed=True)
    if unknown := report_ids - set(change.sql.scalars(mark.returning(reports.c.report_id))):
        raise Refusal("NOT_FOUND", f"There is no report {min(unknown)}.")


def erase(change: Change, player_ids: Collection[str]) -> None:
    """Those that the players made stay, without their words, since whom they name is still here."""
    change.sql.execute(reports.delete().where(reports.c.player_id.in_(player_ids)))
    theirs = reports.c.reporter_id.in_(player_ids)
    change.sql.execute(reports.update().where(theirs).values(comment="", quoted_lines=[]))


def forget_old(change: Change) -> None:
    change.sql.execute(reports.delete().where(reports.c.created_at_ms < change.now_ms - KEPT_MS))
