"""The record of what operators have done. Rows are kept for good, and only gain an outcome."""

import sqlalchemy as sa

from cardroom_accounts.schema import operator_actions
from cardroom_accounts.store.pages import newest_first
from cardroom_proto.operator.v1.accounts_pb2 import ListActionsResponse, OperatorAction
from cardroom_runtime.database import insert

_actions = operator_actions.c


def record(sql: sa.Connection, action: OperatorAction, now_ms: int) -> None:
    ending = {"outcome": action.outcome, "detail": action.detail}
    row = insert(sql, operator_actions).values(
        action_id=action.action_id,
        operator=action.operator,
        command=action.command,
        subject=action.subject,
        arguments=dict(action.arguments),
        started_at_ms=now_ms,
        **ending,
    )
    sql.execute(
        row.on_conflict_do_update(
            index_elements=["action_id"], set_=ending, where=_actions.outcome == ""
        )
    )


def page(sql: sa.Connection, subject: str, page_size: int, page_token: str) -> ListActionsResponse:
    query = operator_actions.select()
    if subject:
        query = query.where(_actions.subject == subject)
    by = (_actions.started_at_ms, _actions.action_id)
    rows, next_token = newest_first(sql, query, by, page_size, page_token)
    return ListActionsResponse(
        actions=[OperatorAction(**row._asdict()) for row in rows], next_page_token=next_token
    )
