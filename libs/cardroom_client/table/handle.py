"""What a player or a spectator does at a table."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from cardroom_client.errors import Closed
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.table.watched import WatchedTable, accepted
from cardroom_games.fairness import DealNotVerified
from cardroom_games.interface import IllegalMove, Observation
from cardroom_games.registry import UnknownGame
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.game_pb2 import Move, TextView
from cardroom_proto.v1.hand_pb2 import Decision, HandResult
from cardroom_proto.v1.history_pb2 import ListChatRequest
from cardroom_proto.v1.lobby_pb2 import AddBotsRequest, GetTableRequest, LeaveTableRequest
from cardroom_proto.v1.play_pb2 import Answer, Command, Tip

Strategy = Callable[[Observation], Move | str | Awaitable[Move | str]]

# A host soon forgets a table that has closed, so a client that was away meanwhile doesn't find it.
TABLE_IS_OVER = (Reason.TABLE_CLOSED, Reason.TABLE_NOT_FOUND)


class TableHandle(WatchedTable):
    """A table that the client watches. Get one from the lobby, the matchmaker or `Client.watch`."""

    def __init__(
        self, table_id: str, player_id: str, stream: PlayStream, stubs: Stubs, check_deals: bool
    ) -> None:
        super().__init__(table_id, stream, stubs, check_deals)
        self.invitation_code = ""
        """Set if this client created it, private or for practice. Or else ask the lobby."""
        self._player_id = player_id

    @property
    def has_chair(self) -> bool:
        """You sit here, or will take over a bot's chair when the hand ends."""
        return any(
            self._player_id in (chair.player.player_id, chair.next_player.player_id)
            for chair in self.info.chairs
        )

    def seat_in(self, result: HandResult) -> int | None:
        """The seat that you had in a finished hand, if you were dealt in."""
        player_ids = [seat.player.player_id for seat in result.seats]
        return player_ids.index(self._player_id) if self._player_id in player_ids else None

    async def wait_for_turn(self, *, timeout_s: float | None = None) -> Decision:
        """Return once you have a move to make."""
        return await self.wait_until(lambda table: table.decision, timeout_s=timeout_s)

    async def move(self, move: Move | str, decision: Decision | None = None) -> Answer:
        """Make a move, such as "play 3d 3s". On return it is on disk, and shown by this object.

        It answers the present decision. If you took time to choose, name the decision that you
        chose for, so that the move is refused with STALE_DECISION rather than land on a later one.
        """
        if isinstance(self._error, DealNotVerified):
            raise self._error
        if (decision := decision or self.decision) is None:
            raise Refusal(Reason.NOT_YOUR_TURN, "You have no move to make now.")
        if isinstance(move, str):
            try:
                parsed = self.game.read_move(move)
            except UnknownGame:  # then the server reads it
                return await self._do(Command(act=Command.Act(decision=decision, move_text=move)))
            except IllegalMove as error:
                raise Refusal(error.reason, str(error)) from None
            move = parsed
        return await self._do(Command(act=Command.Act(decision=decision, move=move)))

    async def play_hand(self, choose: Strategy, *, timeout_s: float | None = None) -> HandResult:
        """Answer each decision with `choose(observation)`, until a hand that you are in has ended.

        Raises NOT_SEATED if you lose your chair first, and INSUFFICIENT_CHIPS if you are sat out
        for want of chips. In a tournament, it brings you back if you are marked absent.
        """
        async with asyncio.timeout(timeout_s):
            while True:
                await self.wait_until(TableHandle._needs_attention)
                if self._unread_results:
                    result = self._unread_results.popleft()
                    if self.seat_in(result) is not None:
                        return result
                elif self.decision is not None:
                    await self._answer(self.decision, choose)
                elif (obstacle := self._obstacle()) is not None:
                    raise obstacle
                elif self.absent:
                    await self.sit_in()

    async def play_hands(self, choose: Strategy) -> AsyncIterator[HandResult]:
        """Play hand after hand, until you lose your chair or the table closes or is unwatched."""
        try:
            while True:
                yield await self.play_hand(choose)
        except Closed:
            return
        except Refusal as refusal:
            if refusal.reason not in (Reason.NOT_SEATED, *TABLE_IS_OVER):
                raise

    async def hint(self) -> Move:
        """What a strong bot would do now. Refused with HINTS_OFF unless `config.hints`."""
        return (await self._do(Command(ask_hint=Command.AskHint()))).hint

    async def tips(self) -> list[Tip]:
        """What the rules mean for you just now, in words."""
        return list((await self._do(Command(ask_tips=Command.AskTips()))).tips)

    async def text_view(self) -> TextView:
        """The hand under way in text, for a game whose rules are not installed here."""
        return (await self._do(Command(ask_text_view=Command.AskTextView()))).text_view

    async def top_up(self, stack_cents: int) -> None:
        """In a game played from a stack, bring yours up to this size before your next deal."""
        await self._do(Command(top_up=Command.TopUp(stack_cents=stack_cents)))

    async def sit_out(self) -> None:
        """Keep your chair, but skip the coming hands."""
        await self._do(Command(sit_out=Command.SitOut(sitting_out=True)))

    async def sit_in(self) -> None:
        """Be dealt in again, or take back a hand that a bot is finishing for you."""
        await self._do(Command(sit_out=Command.SitOut(sitting_out=False)))

    async def confirm_hands(self, enabled: bool = True) -> None:
        """After each hand, be dealt in again only if you call `ready` in time."""
        await self._do(Command(confirm_hands=Command.ConfirmHands(enabled=enabled)))

    async def ready(self, after: HandResult) -> None:
        """Ask for the hand that follows this one, which must be the table's last."""
        await self._do(Command(ready=Command.Ready(after_hand_id=after.hand_id)))

    async def add_bots(self, count: int = 0) -> None:
        """Seat bots until the table has this many. 0 fills every empty chair."""
        await self._stubs.lobby.AddBots(AddBotsRequest(table_id=self.id, bot_count=count))

    async def leave(self, *, after_hand: bool = False) -> bool:
        """Give up your chair. A hand under way is finished by a bot, or with `after_hand` by you.

        True if the chair is kept until that hand has been paid. You go on watching, and
        `client.wallet.wait_for_cash_out` says when the chips are back.
        """
        request = LeaveTableRequest(table_id=self.id, after_hand=after_hand)
        return (await self._stubs.lobby.LeaveTable(request)).pending

    async def remove_player(self, player_id: str) -> None:
        """As the owner: unseat somebody after their hand, and bar them. The code changes too."""
        await self._do(Command(remove_player=Command.RemovePlayer(player_id=player_id)))
        await self._read_invitation_code()

    async def readmit_player(self, player_id: str) -> None:
        """As the owner: let a removed player in again."""
        await self._do(Command(readmit_player=Command.ReadmitPlayer(player_id=player_id)))

    async def replace_invitation_code(self) -> str:
        """As the owner: shut out everyone who has no chair, and return the new code."""
        await self._do(Command(replace_invitation_code=Command.ReplaceInvitationCode()))
        return await self._read_invitation_code()

    async def lock(self, locked: bool = True) -> None:
        """As the owner: let nobody else in, and nobody take a chair."""
        await self._do(Command(lock_table=Command.LockTable(locked=locked)))

    async def allow_spectators(self, allowed: bool) -> None:
        """As the owner: say whether guests who have no chair may watch."""
        await self._do(Command(allow_spectators=Command.AllowSpectators(allowed=allowed)))

    async def hand_over(self, player_id: str) -> None:
        """As the owner: make another person at the table its owner."""
        await self._do(Command(hand_over=Command.HandOver(player_id=player_id)))

    async def say(self, text: str) -> None:
        await self._do(Command(chat=Command.Chat(text=text)))

    async def mute(self, player_id: str = "") -> None:
        """Hide one player's chat from you at this table, or everyone's."""
        await self._do(Command(mute=Command.Mute(player_id=player_id, muted=True)))

    async def unmute(self, player_id: str = "") -> None:
        await self._do(Command(mute=Command.Mute(player_id=player_id, muted=False)))

    async def chat(self, after_number: int = 0) -> AsyncIterator[ChatMessage]:
        """The recent chat and then each new line, with those that a reconnect would have lost."""
        with self._chat.subscribe(None) as heard:
            async for line in heard:
                for message in [line] if line else await self._chat_after(after_number):
                    if message.number > after_number:
                        after_number = message.number
                        yield message

    async def _read_invitation_code(self) -> str:
        shown = await self._stubs.lobby.GetTable(GetTableRequest(table_id=self.id))
        self.invitation_code = shown.invitation_code
        return self.invitation_code

    async def _chat_after(self, number: int) -> list[ChatMessage]:
        request = ListChatRequest(table_id=self.id, after_number=number)
        try:
            return list((await self._stubs.history.ListChat(request)).messages)
        except Refusal as refusal:
            if refusal.reason in TABLE_IS_OVER:
                return []
            raise

    def _needs_attention(self) -> bool:
        absent = self.absent and self.watching
        return bool(self._unread_results or self.decision or self._obstacle() or absent)

    def _obstacle(self) -> Refusal | None:
        if self._backlog:  # the hand that cost you the chair may be on its way
            return None
        if self.you is None and not self.has_chair:
            return Refusal(Reason.NOT_SEATED, "You have no chair at this table.")
        if self.you is not None and self.you.shortfall_cents and self.shortfall_cents:
            message = "You have too few chips to be dealt in."
            if self.game.stack_limits:
                message = "Your stack is too small to be dealt in. Top it up from your wallet."
            return Refusal(Reason.INSUFFICIENT_CHIPS, message, shortfall_cents=self.shortfall_cents)
        return None

    async def _answer(self, decision: Decision, choose: Strategy) -> None:
        choice = choose(self.observation())
        try:
            await self.move(await choice if inspect.isawaitable(choice) else choice, decision)
        except Refusal as refusal:
            if refusal.reason != Reason.STALE_DECISION:
                raise
            await self.wait_until(lambda table: table.decision != decision)

    async def _do(self, command: Command) -> Answer:
        command.table_id = self.id
        answer = await self._stream.settle(command)
        # After a reconnect, an answer can overtake the update that it speaks of.
        with suppress(Refusal, Closed):
            await self.wait_until(lambda table: table.sequence >= answer.sequence)
        return accepted(answer)
