"""Clients' commands, as they come over the gateways' links."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

import cardroom_bots
from cardroom_games.display import text_views
from cardroom_proto import encoded
from cardroom_proto.internal.v1.accounts_pb2 import GetBlocksResponse
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.game_pb2 import Move, TextView
from cardroom_proto.v1.play_pb2 import Answer, Command, Tip, WatchEnded
from cardroom_room.tables.ids import no_such_table
from cardroom_runtime.rate_limit import StrictRateLimit
from cardroom_table.domain import inputs
from cardroom_table.domain.parts.chat import checked_line
from cardroom_table.domain.rules import advice, talking
from cardroom_table.domain.table import Table
from cardroom_table.host.audience import answer_delivery
from cardroom_table.host.host import Host
from cardroom_table.host.link import Client, Delivery, part_with
from cardroom_table.host.live_table import LiveTable, TableFailed

CHAT_BOUND = 100  # lines that wait at one table
# A reload restarts every clock, so whoever causes one must not do it again before theirs runs out.
BARRED_S = 300

_Handler = Callable[[LiveTable, Client, Command], None]

log = structlog.get_logger()


class Commands:
    def __init__(self, host: Host, blocks: Callable[[str], Awaitable[GetBlocksResponse]]) -> None:
        self._host = host
        self._blocks = blocks
        self._waiting_chat: dict[str, deque[tuple[Client, Command]]] = {}  # by table
        lines, hints = host.settings.max_chat_lines_per_10_s, host.settings.max_hints_per_minute
        self._chat_limit = StrictRateLimit(
            lines, 10, "max_chat_lines_per_10_s", "You are writing too fast."
        )
        self._hint_limit = StrictRateLimit(
            hints, 60, "max_hints_per_minute", f"You may have {hints} hints a minute."
        )
        self._barred: set[tuple[str, str]] = set()  # players, with the table
        self._handlers: dict[str | None, _Handler] = {
            "act": _act,
            "add_entropy": _add_entropy,
            "top_up": _top_up,
            "sit_out": _sit_out,
            "confirm_hands": _confirm_hands,
            "ready": _ready,
            "mute": _mute,
            "chat": self._queue_chat,
            "watch": _watch,
            "ask_tips": _ask_tips,
            "ask_text_view": _ask_text_view,
            "ask_hint": self._ask_hint,
            "remove_player": _as_owner,
            "readmit_player": _as_owner,
            "replace_invitation_code": _as_owner,
            "lock_table": _as_owner,
            "allow_spectators": _as_owner,
            "hand_over": _as_owner,
        }

    def handle(self, client: Client, command: Command) -> None:
        action = command.WhichOneof("action")
        if action == "unwatch":
            self._unwatch(client, command)
        else:
            self._at_table(client, command, self._handlers.get(action, _unsupported))

    def _at_table(self, client: Client, command: Command, handler: _Handler) -> None:
        try:
            if (live := self._host.find(command.table_id)) is None:
                raise no_such_table()
            if client not in live.audience.watchers and client.player_id not in live.table.seats:
                live.table.check_may_watch(client.player_id)
            if (client.player_id, live.table.id) in self._barred and handler is not _watch:
                problem = "Your last command here failed; the clock moves for you."
                raise Refusal(Reason.INTERNAL, problem)
            handler(live, client, command)
        except TableFailed as refusal:
            self._barred.add(culprit := (client.player_id, command.table_id))
            asyncio.get_running_loop().call_later(BARRED_S, self._barred.discard, culprit)
            self._refuse(client, command, refusal)
        except Refusal as refusal:
            self._refuse(client, command, refusal)
        except Exception:
            self._fail(client, command)

    def _fail(self, client: Client, command: Command) -> None:
        log.exception("command_failed", action=command.WhichOneof("action"))
        self._refuse(client, command, Refusal(Reason.INTERNAL, "The server failed."))

    def _refuse(self, client: Client, command: Command, refusal: Refusal) -> None:
        live, table_id = self._host.peek(command.table_id), command.table_id
        if "owner" in refusal.metadata or (refusal.retryable and not command.id):
            if live is not None:  # the gateway watches afresh, if the client is still there
                live.stop_watching(client, our_fault=True)
            part_with([client], table_id, moved_to=refusal.metadata.get("owner", ""))
            return
        if command.id:
            answer = Answer(command_id=command.id, refusal=refusal.to_message())
            _send(live, answer_delivery(client, answer))
        else:
            ended = WatchEnded(table_id=table_id, cause=refusal.to_message())
            _send(live, (client, encoded.ServerFrame(watch_ended=ended).data, ""))
        if command.HasField("watch") and not refusal.retryable:
            if live is None:
                part_with([client], table_id)
            else:
                live.part_with([client])

    def _unwatch(self, client: Client, command: Command) -> None:
        if (live := self._host.peek(command.table_id)) is not None:
            live.stop_watching(client, our_fault=False)
        if command.id:
            _send(live, answer_delivery(client, Answer(command_id=command.id)))

    def _ask_hint(self, live: LiveTable, client: Client, command: Command) -> None:
        def found(move: Move | None) -> None:
            if move is None:
                refusal = Refusal(Reason.UNSUPPORTED, "There is no hint to give.")
                self._refuse(client, command, refusal)
            else:
                live.answer(client, Answer(command_id=command.id, hint=move))

        observation = live.read(partial(advice.for_hint, player_id=client.player_id))
        self._hint_limit.take(client.player_id, self._host.clock.now_ms() / 1000)
        self._host.bot_runner.find_hint(observation, found)

    def _queue_chat(self, live: LiveTable, client: Client, command: Command) -> None:
        """Whatever can be answered without the accounts service is answered here."""
        table_id, player_id = command.table_id, client.player_id
        if talking.is_resend(live.table, player_id, command.id):
            live.answer(client, Answer(command_id=command.id))
            return
        checked_line(command.chat.text)
        if len(self._waiting_chat.get(table_id, ())) >= CHAT_BOUND:
            raise Refusal(Reason.OVERLOADED, "Too much chat is waiting.")
        self._chat_limit.take((table_id, player_id), self._host.clock.now_ms() / 1000)
        if table_id not in self._waiting_chat:
            self._waiting_chat[table_id] = deque()
            self._host.spawn(self._relay_chat(table_id))
        self._waiting_chat[table_id].append((client, command))

    async def _relay_chat(self, table_id: str) -> None:
        """One line at a time, so that asking who blocks a speaker can't reorder what is said."""
        waiting = self._waiting_chat[table_id]
        while waiting:
            client, command = waiting.popleft()
            try:
                blocks = await self._blocks(client.player_id)
                if until_ms := blocks.silenced_until_ms:
                    raise Refusal(Reason.SILENCED, "You may not chat for now.", until_ms=until_ms)
                self._at_table(client, command, partial(_say, set(blocks.blocked_by_ids)))
            except Refusal as refusal:
                self._refuse(client, command, refusal)
            except Exception:
                self._fail(client, command)
        del self._waiting_chat[table_id]


def _send(live: LiveTable | None, delivery: Delivery) -> None:
    """After the table's updates that are already on their way, if it is here."""
    if live is not None and live.held:
        live.send([delivery])
    else:
        delivery[0].link.send(delivery)


def _ask(live: LiveTable, client: Client, command: Command, input: inputs.Input) -> None:
    live.ask(input, (client, command.id) if command.id else None)


def _act(live: LiveTable, client: Client, command: Command) -> None:
    command_id, act = command.id, command.act
    move = act.move
    if act.move_text:
        move = live.read(lambda table: text_views.read_move(table.rules, act.move_text))
    live.ask(inputs.Act(client.player_id, command_id, act.decision, move), (client, command_id))


def _add_entropy(live: LiveTable, client: Client, command: Command) -> None:
    offer = command.add_entropy
    _ask(live, client, command, inputs.AddEntropy(client.player_id, offer.hand_id, offer.entropy))


def _top_up(live: LiveTable, client: Client, command: Command) -> None:
    cents = command.top_up.stack_cents
    _ask(live, client, command, inputs.TopUp(client.player_id, command.id, cents))


def _sit_out(live: LiveTable, client: Client, command: Command) -> None:
    _ask(live, client, command, inputs.SitOut(client.player_id, command.sit_out.sitting_out))


def _confirm_hands(live: LiveTable, client: Client, command: Command) -> None:
    wish = inputs.ConfirmHands(client.player_id, command.confirm_hands.enabled)
    _ask(live, client, command, wish)


def _ready(live: LiveTable, client: Client, command: Command) -> None:
    _ask(live, client, command, inputs.Ready(client.player_id, command.ready.after_hand_id))


def _mute(live: LiveTable, client: Client, command: Command) -> None:
    mute = command.mute
    _ask(live, client, command, inputs.Mute(client.player_id, mute.player_id, mute.muted))


def _as_owner(live: LiveTable, client: Client, command: Command) -> None:
    _ask(live, client, command, inputs.OwnerCommand(client.player_id, command))


def _say(blocked_by: set[str], live: LiveTable, client: Client, command: Command) -> None:
    say = inputs.Say(client.player_id, command.id, command.chat.text, blocked_by)
    _ask(live, client, command, say)


def _watch(live: LiveTable, client: Client, command: Command) -> None:
    live.watch(client, command.watch.last_sequence)
    if command.id:
        live.answer(client, Answer(command_id=command.id))


def _ask_tips(live: LiveTable, client: Client, command: Command) -> None:
    def tips(table: Table) -> list[cardroom_bots.Tip]:
        observation = advice.for_tips(table, client.player_id)
        return [] if observation is None else cardroom_bots.guidance(observation)

    told = [Tip(code=tip.code, text=tip.text, arguments=tip.arguments) for tip in live.read(tips)]
    live.answer(client, Answer(command_id=command.id, tips=told))


def _ask_text_view(live: LiveTable, client: Client, command: Command) -> None:
    def text_view(table: Table) -> TextView:
        players, play = (table.hand.players, table.hand.play) if table.hand else ([], None)
        seat = players.index(client.player_id) if client.player_id in players else None
        return text_views.at_table(table.rules, play, seat, to_act=client.player_id in table.turns)

    live.answer(client, Answer(command_id=command.id, text_view=live.read(text_view)))


def _unsupported(_live: LiveTable, _client: Client, _command: Command) -> None:
    raise Refusal(Reason.UNSUPPORTED, "This server does not know that command.")
