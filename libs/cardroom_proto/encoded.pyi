"""Generated from protos/. `cardroom_proto.encoder` says how these classes are used."""

from collections.abc import Iterable, Mapping

from cardroom_proto.encoder import Encoded
from cardroom_proto.internal.v1 import table_host_pb2
from cardroom_proto.v1 import big_two_pb2
from cardroom_proto.v1 import card_pb2
from cardroom_proto.v1 import chat_pb2
from cardroom_proto.v1 import errors_pb2
from cardroom_proto.v1 import friends_pb2
from cardroom_proto.v1 import game_pb2
from cardroom_proto.v1 import gong_zhu_pb2
from cardroom_proto.v1 import hand_pb2
from cardroom_proto.v1 import inbox_pb2
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1 import osphe_pb2
from cardroom_proto.v1 import pai_gow_pb2
from cardroom_proto.v1 import party_pb2
from cardroom_proto.v1 import play_pb2
from cardroom_proto.v1 import poker_pb2
from cardroom_proto.v1 import presence_pb2
from cardroom_proto.v1 import profile_pb2
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1 import thirteen_pb2
from cardroom_proto.v1 import tournament_pb2
from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1 import wallet_pb2
from google.protobuf import any_pb2

class Answer(Encoded[play_pb2.Answer]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.Answer] | play_pb2.Answer | bytes | None,
        command_id: str | None = None,
        refusal: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None = None,
        sequence: int | None = None,
        hint: Encoded[game_pb2.Move] | game_pb2.Move | bytes | None = None,
        tips: Iterable[Encoded[play_pb2.Tip] | play_pb2.Tip | bytes] | None = None,
        text_view: Encoded[game_pb2.TextView] | game_pb2.TextView | bytes | None = None,
    ) -> None: ...

class Any(Encoded[any_pb2.Any]):
    def __init__(
        self,
        *parts: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None,
        type_url: str | None = None,
        value: bytes | None = None,
    ) -> None: ...

class Balance(Encoded[wallet_pb2.Balance]):
    def __init__(
        self,
        *parts: Encoded[wallet_pb2.Balance] | wallet_pb2.Balance | bytes | None,
        available_cents: int | None = None,
        held_cents: int | None = None,
        version: int | None = None,
        debt_cents: int | None = None,
    ) -> None: ...

class BigTwoCombination(Encoded[big_two_pb2.BigTwoCombination]):
    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoCombination] | big_two_pb2.BigTwoCombination | bytes | None,
        kind: big_two_pb2.BigTwoKind.ValueType | None = None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
    ) -> None: ...

class BigTwoEvent(Encoded[big_two_pb2.BigTwoEvent]):
    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoEvent] | big_two_pb2.BigTwoEvent | bytes | None,
        seat: int | None = None,
        played: Encoded[big_two_pb2.BigTwoCombination] | big_two_pb2.BigTwoCombination | bytes | None = None,
        passed: Encoded[big_two_pb2.BigTwoMove.Pass] | big_two_pb2.BigTwoMove.Pass | bytes | None = None,
    ) -> None: ...

class BigTwoExplanation(Encoded[big_two_pb2.BigTwoExplanation]):
    class Remainder(Encoded[big_two_pb2.BigTwoExplanation.Remainder]):
        def __init__(
            self,
            *parts: Encoded[big_two_pb2.BigTwoExplanation.Remainder] | big_two_pb2.BigTwoExplanation.Remainder | bytes | None,
            cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            counted: int | None = None,
        ) -> None: ...

    class Payment(Encoded[big_two_pb2.BigTwoExplanation.Payment]):
        def __init__(
            self,
            *parts: Encoded[big_two_pb2.BigTwoExplanation.Payment] | big_two_pb2.BigTwoExplanation.Payment | bytes | None,
            from_seat: int | None = None,
            to_seat: int | None = None,
            difference: int | None = None,
            doubled: bool | None = None,
            cents: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoExplanation] | big_two_pb2.BigTwoExplanation | bytes | None,
        winner_seat: int | None = None,
        remainders: Iterable[Encoded[big_two_pb2.BigTwoExplanation.Remainder] | big_two_pb2.BigTwoExplanation.Remainder | bytes] | None = None,
        payments: Iterable[Encoded[big_two_pb2.BigTwoExplanation.Payment] | big_two_pb2.BigTwoExplanation.Payment | bytes] | None = None,
    ) -> None: ...

class BigTwoMove(Encoded[big_two_pb2.BigTwoMove]):
    class Play(Encoded[big_two_pb2.BigTwoMove.Play]):
        def __init__(
            self,
            *parts: Encoded[big_two_pb2.BigTwoMove.Play] | big_two_pb2.BigTwoMove.Play | bytes | None,
            cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        ) -> None: ...

    class Pass(Encoded[big_two_pb2.BigTwoMove.Pass]):
        def __init__(
            self,
            *parts: Encoded[big_two_pb2.BigTwoMove.Pass] | big_two_pb2.BigTwoMove.Pass | bytes | None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoMove] | big_two_pb2.BigTwoMove | bytes | None,
        play: Encoded[big_two_pb2.BigTwoMove.Play] | big_two_pb2.BigTwoMove.Play | bytes | None = None,
        pass_turn: Encoded[big_two_pb2.BigTwoMove.Pass] | big_two_pb2.BigTwoMove.Pass | bytes | None = None,
    ) -> None: ...

class BigTwoPrivateView(Encoded[big_two_pb2.BigTwoPrivateView]):
    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoPrivateView] | big_two_pb2.BigTwoPrivateView | bytes | None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        legal_plays: Iterable[Encoded[big_two_pb2.BigTwoCombination] | big_two_pb2.BigTwoCombination | bytes] | None = None,
        may_pass: bool | None = None,
    ) -> None: ...

class BigTwoPublicView(Encoded[big_two_pb2.BigTwoPublicView]):
    def __init__(
        self,
        *parts: Encoded[big_two_pb2.BigTwoPublicView] | big_two_pb2.BigTwoPublicView | bytes | None,
        card_counts: Iterable[int] | None = None,
        to_beat: Encoded[big_two_pb2.BigTwoCombination] | big_two_pb2.BigTwoCombination | bytes | None = None,
        to_beat_seat: int | None = None,
        passed_seats: Iterable[int] | None = None,
    ) -> None: ...

class Card(Encoded[card_pb2.Card]):
    def __init__(
        self,
        *parts: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None,
        rank: card_pb2.Rank.ValueType | None = None,
        suit: card_pb2.Suit.ValueType | None = None,
    ) -> None: ...

class CatchUp(Encoded[play_pb2.CatchUp]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.CatchUp] | play_pb2.CatchUp | bytes | None,
    ) -> None: ...

class Chair(Encoded[table_pb2.Chair]):
    def __init__(
        self,
        *parts: Encoded[table_pb2.Chair] | table_pb2.Chair | bytes | None,
        number: int | None = None,
        status: table_pb2.ChairStatus.ValueType | None = None,
        player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        stack_cents: int | None = None,
        next_player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
    ) -> None: ...

class ChatMessage(Encoded[chat_pb2.ChatMessage]):
    def __init__(
        self,
        *parts: Encoded[chat_pb2.ChatMessage] | chat_pb2.ChatMessage | bytes | None,
        table_id: str | None = None,
        number: int | None = None,
        sender: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        text: str | None = None,
        sent_at_ms: int | None = None,
    ) -> None: ...

class Command(Encoded[play_pb2.Command]):
    class Watch(Encoded[play_pb2.Command.Watch]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Watch] | play_pb2.Command.Watch | bytes | None,
            last_sequence: int | None = None,
        ) -> None: ...

    class Unwatch(Encoded[play_pb2.Command.Unwatch]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Unwatch] | play_pb2.Command.Unwatch | bytes | None,
        ) -> None: ...

    class Act(Encoded[play_pb2.Command.Act]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Act] | play_pb2.Command.Act | bytes | None,
            decision: Encoded[hand_pb2.Decision] | hand_pb2.Decision | bytes | None = None,
            move: Encoded[game_pb2.Move] | game_pb2.Move | bytes | None = None,
            move_text: str | None = None,
        ) -> None: ...

    class AddEntropy(Encoded[play_pb2.Command.AddEntropy]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.AddEntropy] | play_pb2.Command.AddEntropy | bytes | None,
            hand_id: str | None = None,
            entropy: bytes | None = None,
        ) -> None: ...

    class TopUp(Encoded[play_pb2.Command.TopUp]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.TopUp] | play_pb2.Command.TopUp | bytes | None,
            stack_cents: int | None = None,
        ) -> None: ...

    class SitOut(Encoded[play_pb2.Command.SitOut]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.SitOut] | play_pb2.Command.SitOut | bytes | None,
            sitting_out: bool | None = None,
        ) -> None: ...

    class ConfirmHands(Encoded[play_pb2.Command.ConfirmHands]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.ConfirmHands] | play_pb2.Command.ConfirmHands | bytes | None,
            enabled: bool | None = None,
        ) -> None: ...

    class Ready(Encoded[play_pb2.Command.Ready]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Ready] | play_pb2.Command.Ready | bytes | None,
            after_hand_id: str | None = None,
        ) -> None: ...

    class Chat(Encoded[play_pb2.Command.Chat]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Chat] | play_pb2.Command.Chat | bytes | None,
            text: str | None = None,
        ) -> None: ...

    class Mute(Encoded[play_pb2.Command.Mute]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.Mute] | play_pb2.Command.Mute | bytes | None,
            player_id: str | None = None,
            muted: bool | None = None,
        ) -> None: ...

    class AskHint(Encoded[play_pb2.Command.AskHint]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.AskHint] | play_pb2.Command.AskHint | bytes | None,
        ) -> None: ...

    class AskTips(Encoded[play_pb2.Command.AskTips]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.AskTips] | play_pb2.Command.AskTips | bytes | None,
        ) -> None: ...

    class AskTextView(Encoded[play_pb2.Command.AskTextView]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.AskTextView] | play_pb2.Command.AskTextView | bytes | None,
        ) -> None: ...

    class RemovePlayer(Encoded[play_pb2.Command.RemovePlayer]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.RemovePlayer] | play_pb2.Command.RemovePlayer | bytes | None,
            player_id: str | None = None,
        ) -> None: ...

    class ReadmitPlayer(Encoded[play_pb2.Command.ReadmitPlayer]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.ReadmitPlayer] | play_pb2.Command.ReadmitPlayer | bytes | None,
            player_id: str | None = None,
        ) -> None: ...

    class ReplaceInvitationCode(Encoded[play_pb2.Command.ReplaceInvitationCode]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.ReplaceInvitationCode] | play_pb2.Command.ReplaceInvitationCode | bytes | None,
        ) -> None: ...

    class LockTable(Encoded[play_pb2.Command.LockTable]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.LockTable] | play_pb2.Command.LockTable | bytes | None,
            locked: bool | None = None,
        ) -> None: ...

    class AllowSpectators(Encoded[play_pb2.Command.AllowSpectators]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.AllowSpectators] | play_pb2.Command.AllowSpectators | bytes | None,
            allowed: bool | None = None,
        ) -> None: ...

    class HandOver(Encoded[play_pb2.Command.HandOver]):
        def __init__(
            self,
            *parts: Encoded[play_pb2.Command.HandOver] | play_pb2.Command.HandOver | bytes | None,
            player_id: str | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[play_pb2.Command] | play_pb2.Command | bytes | None,
        id: str | None = None,
        table_id: str | None = None,
        watch: Encoded[play_pb2.Command.Watch] | play_pb2.Command.Watch | bytes | None = None,
        unwatch: Encoded[play_pb2.Command.Unwatch] | play_pb2.Command.Unwatch | bytes | None = None,
        act: Encoded[play_pb2.Command.Act] | play_pb2.Command.Act | bytes | None = None,
        add_entropy: Encoded[play_pb2.Command.AddEntropy] | play_pb2.Command.AddEntropy | bytes | None = None,
        top_up: Encoded[play_pb2.Command.TopUp] | play_pb2.Command.TopUp | bytes | None = None,
        sit_out: Encoded[play_pb2.Command.SitOut] | play_pb2.Command.SitOut | bytes | None = None,
        chat: Encoded[play_pb2.Command.Chat] | play_pb2.Command.Chat | bytes | None = None,
        mute: Encoded[play_pb2.Command.Mute] | play_pb2.Command.Mute | bytes | None = None,
        ask_hint: Encoded[play_pb2.Command.AskHint] | play_pb2.Command.AskHint | bytes | None = None,
        ask_tips: Encoded[play_pb2.Command.AskTips] | play_pb2.Command.AskTips | bytes | None = None,
        ask_text_view: Encoded[play_pb2.Command.AskTextView] | play_pb2.Command.AskTextView | bytes | None = None,
        confirm_hands: Encoded[play_pb2.Command.ConfirmHands] | play_pb2.Command.ConfirmHands | bytes | None = None,
        ready: Encoded[play_pb2.Command.Ready] | play_pb2.Command.Ready | bytes | None = None,
        remove_player: Encoded[play_pb2.Command.RemovePlayer] | play_pb2.Command.RemovePlayer | bytes | None = None,
        readmit_player: Encoded[play_pb2.Command.ReadmitPlayer] | play_pb2.Command.ReadmitPlayer | bytes | None = None,
        replace_invitation_code: Encoded[play_pb2.Command.ReplaceInvitationCode] | play_pb2.Command.ReplaceInvitationCode | bytes | None = None,
        lock_table: Encoded[play_pb2.Command.LockTable] | play_pb2.Command.LockTable | bytes | None = None,
        allow_spectators: Encoded[play_pb2.Command.AllowSpectators] | play_pb2.Command.AllowSpectators | bytes | None = None,
        hand_over: Encoded[play_pb2.Command.HandOver] | play_pb2.Command.HandOver | bytes | None = None,
    ) -> None: ...

class Decision(Encoded[hand_pb2.Decision]):
    def __init__(
        self,
        *parts: Encoded[hand_pb2.Decision] | hand_pb2.Decision | bytes | None,
        hand_id: str | None = None,
        step: int | None = None,
        seat: int | None = None,
    ) -> None: ...

class Explanation(Encoded[game_pb2.Explanation]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.Explanation] | game_pb2.Explanation | bytes | None,
        big_two: Encoded[big_two_pb2.BigTwoExplanation] | big_two_pb2.BigTwoExplanation | bytes | None = None,
        gong_zhu: Encoded[gong_zhu_pb2.GongZhuExplanation] | gong_zhu_pb2.GongZhuExplanation | bytes | None = None,
        osphe: Encoded[osphe_pb2.OspheExplanation] | osphe_pb2.OspheExplanation | bytes | None = None,
        thirteen: Encoded[thirteen_pb2.ThirteenExplanation] | thirteen_pb2.ThirteenExplanation | bytes | None = None,
        pai_gow: Encoded[pai_gow_pb2.PaiGowExplanation] | pai_gow_pb2.PaiGowExplanation | bytes | None = None,
        other: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None = None,
    ) -> None: ...

class FriendPresence(Encoded[presence_pb2.FriendPresence]):
    def __init__(
        self,
        *parts: Encoded[presence_pb2.FriendPresence] | presence_pb2.FriendPresence | bytes | None,
        player_id: str | None = None,
        online: bool | None = None,
        table: Encoded[presence_pb2.FriendTable] | presence_pb2.FriendTable | bytes | None = None,
    ) -> None: ...

class FriendRequestAccepted(Encoded[friends_pb2.FriendRequestAccepted]):
    def __init__(
        self,
        *parts: Encoded[friends_pb2.FriendRequestAccepted] | friends_pb2.FriendRequestAccepted | bytes | None,
    ) -> None: ...

class FriendRequestReceived(Encoded[friends_pb2.FriendRequestReceived]):
    def __init__(
        self,
        *parts: Encoded[friends_pb2.FriendRequestReceived] | friends_pb2.FriendRequestReceived | bytes | None,
    ) -> None: ...

class FriendTable(Encoded[presence_pb2.FriendTable]):
    def __init__(
        self,
        *parts: Encoded[presence_pb2.FriendTable] | presence_pb2.FriendTable | bytes | None,
        id: str | None = None,
        game: str | None = None,
        stake_cents: int | None = None,
        has_room: bool | None = None,
    ) -> None: ...

class FriendsChanged(Encoded[friends_pb2.FriendsChanged]):
    def __init__(
        self,
        *parts: Encoded[friends_pb2.FriendsChanged] | friends_pb2.FriendsChanged | bytes | None,
    ) -> None: ...

class GameEvent(Encoded[game_pb2.GameEvent]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.GameEvent] | game_pb2.GameEvent | bytes | None,
        big_two: Encoded[big_two_pb2.BigTwoEvent] | big_two_pb2.BigTwoEvent | bytes | None = None,
        gong_zhu: Encoded[gong_zhu_pb2.GongZhuEvent] | gong_zhu_pb2.GongZhuEvent | bytes | None = None,
        osphe: Encoded[osphe_pb2.OspheEvent] | osphe_pb2.OspheEvent | bytes | None = None,
        thirteen: Encoded[thirteen_pb2.ThirteenEvent] | thirteen_pb2.ThirteenEvent | bytes | None = None,
        pai_gow: Encoded[pai_gow_pb2.PaiGowEvent] | pai_gow_pb2.PaiGowEvent | bytes | None = None,
        other: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None = None,
    ) -> None: ...

class GongZhuEvent(Encoded[gong_zhu_pb2.GongZhuEvent]):
    class Exposed(Encoded[gong_zhu_pb2.GongZhuEvent.Exposed]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuEvent.Exposed] | gong_zhu_pb2.GongZhuEvent.Exposed | bytes | None,
            exposures: Iterable[Encoded[gong_zhu_pb2.GongZhuExposure] | gong_zhu_pb2.GongZhuExposure | bytes] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuEvent] | gong_zhu_pb2.GongZhuEvent | bytes | None,
        exposed: Encoded[gong_zhu_pb2.GongZhuEvent.Exposed] | gong_zhu_pb2.GongZhuEvent.Exposed | bytes | None = None,
        played: Encoded[gong_zhu_pb2.GongZhuPlay] | gong_zhu_pb2.GongZhuPlay | bytes | None = None,
        trick_taken: Encoded[gong_zhu_pb2.GongZhuTrick] | gong_zhu_pb2.GongZhuTrick | bytes | None = None,
    ) -> None: ...

class GongZhuExplanation(Encoded[gong_zhu_pb2.GongZhuExplanation]):
    class Score(Encoded[gong_zhu_pb2.GongZhuExplanation.Score]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuExplanation.Score] | gong_zhu_pb2.GongZhuExplanation.Score | bytes | None,
            scoring_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            hearts_points: int | None = None,
            pig_points: int | None = None,
            sheep_points: int | None = None,
            multiplier: int | None = None,
            lone_transformer_points: int | None = None,
            all_hearts: bool | None = None,
            grand_slam: bool | None = None,
            points: int | None = None,
        ) -> None: ...

    class Payment(Encoded[gong_zhu_pb2.GongZhuExplanation.Payment]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuExplanation.Payment] | gong_zhu_pb2.GongZhuExplanation.Payment | bytes | None,
            from_seat: int | None = None,
            to_seat: int | None = None,
            difference: int | None = None,
            cents: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuExplanation] | gong_zhu_pb2.GongZhuExplanation | bytes | None,
        scores: Iterable[Encoded[gong_zhu_pb2.GongZhuExplanation.Score] | gong_zhu_pb2.GongZhuExplanation.Score | bytes] | None = None,
        exposures: Iterable[Encoded[gong_zhu_pb2.GongZhuExposure] | gong_zhu_pb2.GongZhuExposure | bytes] | None = None,
        payments: Iterable[Encoded[gong_zhu_pb2.GongZhuExplanation.Payment] | gong_zhu_pb2.GongZhuExplanation.Payment | bytes] | None = None,
        pig_taker_seat: int | None = None,
    ) -> None: ...

class GongZhuExposure(Encoded[gong_zhu_pb2.GongZhuExposure]):
    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuExposure] | gong_zhu_pb2.GongZhuExposure | bytes | None,
        seat: int | None = None,
        card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
        automatic: bool | None = None,
    ) -> None: ...

class GongZhuMove(Encoded[gong_zhu_pb2.GongZhuMove]):
    class Expose(Encoded[gong_zhu_pb2.GongZhuMove.Expose]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuMove.Expose] | gong_zhu_pb2.GongZhuMove.Expose | bytes | None,
            cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        ) -> None: ...

    class Play(Encoded[gong_zhu_pb2.GongZhuMove.Play]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuMove.Play] | gong_zhu_pb2.GongZhuMove.Play | bytes | None,
            card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuMove] | gong_zhu_pb2.GongZhuMove | bytes | None,
        expose: Encoded[gong_zhu_pb2.GongZhuMove.Expose] | gong_zhu_pb2.GongZhuMove.Expose | bytes | None = None,
        play: Encoded[gong_zhu_pb2.GongZhuMove.Play] | gong_zhu_pb2.GongZhuMove.Play | bytes | None = None,
    ) -> None: ...

class GongZhuPlay(Encoded[gong_zhu_pb2.GongZhuPlay]):
    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuPlay] | gong_zhu_pb2.GongZhuPlay | bytes | None,
        seat: int | None = None,
        card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
    ) -> None: ...

class GongZhuPrivateView(Encoded[gong_zhu_pb2.GongZhuPrivateView]):
    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuPrivateView] | gong_zhu_pb2.GongZhuPrivateView | bytes | None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        may_expose: bool | None = None,
        exposable_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        chosen_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        legal_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
    ) -> None: ...

class GongZhuPublicView(Encoded[gong_zhu_pb2.GongZhuPublicView]):
    class Pile(Encoded[gong_zhu_pb2.GongZhuPublicView.Pile]):
        def __init__(
            self,
            *parts: Encoded[gong_zhu_pb2.GongZhuPublicView.Pile] | gong_zhu_pb2.GongZhuPublicView.Pile | bytes | None,
            scoring_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            points: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuPublicView] | gong_zhu_pb2.GongZhuPublicView | bytes | None,
        phase: gong_zhu_pb2.GongZhuPhase.ValueType | None = None,
        card_counts: Iterable[int] | None = None,
        exposures: Iterable[Encoded[gong_zhu_pb2.GongZhuExposure] | gong_zhu_pb2.GongZhuExposure | bytes] | None = None,
        leader_seat: int | None = None,
        opening_card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
        trick: Iterable[Encoded[gong_zhu_pb2.GongZhuPlay] | gong_zhu_pb2.GongZhuPlay | bytes] | None = None,
        last_trick: Encoded[gong_zhu_pb2.GongZhuTrick] | gong_zhu_pb2.GongZhuTrick | bytes | None = None,
        piles: Iterable[Encoded[gong_zhu_pb2.GongZhuPublicView.Pile] | gong_zhu_pb2.GongZhuPublicView.Pile | bytes] | None = None,
        opened_suits: Iterable[card_pb2.Suit.ValueType] | None = None,
    ) -> None: ...

class GongZhuTrick(Encoded[gong_zhu_pb2.GongZhuTrick]):
    def __init__(
        self,
        *parts: Encoded[gong_zhu_pb2.GongZhuTrick] | gong_zhu_pb2.GongZhuTrick | bytes | None,
        plays: Iterable[Encoded[gong_zhu_pb2.GongZhuPlay] | gong_zhu_pb2.GongZhuPlay | bytes] | None = None,
        taker_seat: int | None = None,
    ) -> None: ...

class Hand(Encoded[hand_pb2.Hand]):
    def __init__(
        self,
        *parts: Encoded[hand_pb2.Hand] | hand_pb2.Hand | bytes | None,
        id: str | None = None,
        phase: hand_pb2.HandPhase.ValueType | None = None,
        chairs: Iterable[int] | None = None,
        turns: Iterable[Encoded[hand_pb2.Turn] | hand_pb2.Turn | bytes] | None = None,
        commitment: bytes | None = None,
        view: Encoded[game_pb2.PublicView] | game_pb2.PublicView | bytes | None = None,
        match: Encoded[game_pb2.Match] | game_pb2.Match | bytes | None = None,
    ) -> None: ...

class HandResult(Encoded[hand_pb2.HandResult]):
    def __init__(
        self,
        *parts: Encoded[hand_pb2.HandResult] | hand_pb2.HandResult | bytes | None,
        hand_id: str | None = None,
        table_id: str | None = None,
        game: str | None = None,
        ended_at_ms: int | None = None,
        seats: Iterable[Encoded[hand_pb2.SeatResult] | hand_pb2.SeatResult | bytes] | None = None,
        explanation: Encoded[game_pb2.Explanation] | game_pb2.Explanation | bytes | None = None,
        final_view: Encoded[game_pb2.PublicView] | game_pb2.PublicView | bytes | None = None,
        match: Encoded[game_pb2.Match] | game_pb2.Match | bytes | None = None,
        record_json: str | None = None,
        reveal_at_ms: int | None = None,
        voided: bool | None = None,
        table_kind: table_pb2.TableKind.ValueType | None = None,
        tournament_id: str | None = None,
    ) -> None: ...

class HeartbeatReminder(Encoded[play_pb2.HeartbeatReminder]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.HeartbeatReminder] | play_pb2.HeartbeatReminder | bytes | None,
    ) -> None: ...

class InboxChange(Encoded[inbox_pb2.InboxChange]):
    def __init__(
        self,
        *parts: Encoded[inbox_pb2.InboxChange] | inbox_pb2.InboxChange | bytes | None,
        added: Iterable[Encoded[inbox_pb2.InboxMessage] | inbox_pb2.InboxMessage | bytes] | None = None,
        removed_ids: Iterable[str] | None = None,
    ) -> None: ...

class InboxMessage(Encoded[inbox_pb2.InboxMessage]):
    def __init__(
        self,
        *parts: Encoded[inbox_pb2.InboxMessage] | inbox_pb2.InboxMessage | bytes | None,
        id: str | None = None,
        sent_at_ms: int | None = None,
        sender: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        expires_at_ms: int | None = None,
        operator_notice: Encoded[inbox_pb2.OperatorNotice] | inbox_pb2.OperatorNotice | bytes | None = None,
        table_invitation: Encoded[inbox_pb2.TableInvitation] | inbox_pb2.TableInvitation | bytes | None = None,
        friend_request_received: Encoded[friends_pb2.FriendRequestReceived] | friends_pb2.FriendRequestReceived | bytes | None = None,
        friend_request_accepted: Encoded[friends_pb2.FriendRequestAccepted] | friends_pb2.FriendRequestAccepted | bytes | None = None,
        party_invitation: Encoded[party_pb2.PartyInvitation] | party_pb2.PartyInvitation | bytes | None = None,
        tournament_started: Encoded[inbox_pb2.TournamentNotice] | inbox_pb2.TournamentNotice | bytes | None = None,
        tournament_finished: Encoded[inbox_pb2.TournamentNotice] | inbox_pb2.TournamentNotice | bytes | None = None,
        tournament_cancelled: Encoded[inbox_pb2.TournamentNotice] | inbox_pb2.TournamentNotice | bytes | None = None,
    ) -> None: ...

class KnockoutTerms(Encoded[tournament_pb2.KnockoutTerms]):
    def __init__(
        self,
        *parts: Encoded[tournament_pb2.KnockoutTerms] | tournament_pb2.KnockoutTerms | bytes | None,
        starting_stack_cents: int | None = None,
        stakes_cents: Iterable[int] | None = None,
        level_seconds: int | None = None,
        late_entry_levels: int | None = None,
    ) -> None: ...

class LinkCommand(Encoded[table_host_pb2.LinkCommand]):
    def __init__(
        self,
        *parts: Encoded[table_host_pb2.LinkCommand] | table_host_pb2.LinkCommand | bytes | None,
        connection: int | None = None,
        player_id: str | None = None,
        command: Encoded[play_pb2.Command] | play_pb2.Command | bytes | None = None,
    ) -> None: ...

class LinkRequest(Encoded[table_host_pb2.LinkRequest]):
    def __init__(
        self,
        *parts: Encoded[table_host_pb2.LinkRequest] | table_host_pb2.LinkRequest | bytes | None,
        commands: Iterable[Encoded[table_host_pb2.LinkCommand] | table_host_pb2.LinkCommand | bytes] | None = None,
        move_latency_ms: int | None = None,
    ) -> None: ...

class LinkResponse(Encoded[table_host_pb2.LinkResponse]):
    def __init__(
        self,
        *parts: Encoded[table_host_pb2.LinkResponse] | table_host_pb2.LinkResponse | bytes | None,
        connections: Iterable[int] | None = None,
        frames: Iterable[bytes] | None = None,
        command_ids: Iterable[str] | None = None,
        partings: Iterable[Encoded[table_host_pb2.Parting] | table_host_pb2.Parting | bytes] | None = None,
        host: str | None = None,
    ) -> None: ...

class Match(Encoded[game_pb2.Match]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.Match] | game_pb2.Match | bytes | None,
        totals: Iterable[int] | None = None,
        hands_played: int | None = None,
        winning_seats: Iterable[int] | None = None,
    ) -> None: ...

class Move(Encoded[game_pb2.Move]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.Move] | game_pb2.Move | bytes | None,
        big_two: Encoded[big_two_pb2.BigTwoMove] | big_two_pb2.BigTwoMove | bytes | None = None,
        gong_zhu: Encoded[gong_zhu_pb2.GongZhuMove] | gong_zhu_pb2.GongZhuMove | bytes | None = None,
        osphe: Encoded[osphe_pb2.OspheMove] | osphe_pb2.OspheMove | bytes | None = None,
        thirteen: Encoded[thirteen_pb2.ThirteenMove] | thirteen_pb2.ThirteenMove | bytes | None = None,
        pai_gow: Encoded[pai_gow_pb2.PaiGowMove] | pai_gow_pb2.PaiGowMove | bytes | None = None,
        other: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None = None,
    ) -> None: ...

class OperatorNotice(Encoded[inbox_pb2.OperatorNotice]):
    def __init__(
        self,
        *parts: Encoded[inbox_pb2.OperatorNotice] | inbox_pb2.OperatorNotice | bytes | None,
        text: str | None = None,
        text_zh: str | None = None,
    ) -> None: ...

class OspheEvent(Encoded[osphe_pb2.OspheEvent]):
    class Acted(Encoded[osphe_pb2.OspheEvent.Acted]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheEvent.Acted] | osphe_pb2.OspheEvent.Acted | bytes | None,
            seat: int | None = None,
            action: osphe_pb2.OspheAction.ValueType | None = None,
            added_cents: int | None = None,
            bet_cents: int | None = None,
            all_in: bool | None = None,
        ) -> None: ...

    class SeatCard(Encoded[osphe_pb2.OspheEvent.SeatCard]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheEvent.SeatCard] | osphe_pb2.OspheEvent.SeatCard | bytes | None,
            seat: int | None = None,
            card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
        ) -> None: ...

    class Dealt(Encoded[osphe_pb2.OspheEvent.Dealt]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheEvent.Dealt] | osphe_pb2.OspheEvent.Dealt | bytes | None,
            round: int | None = None,
            cards: Iterable[Encoded[osphe_pb2.OspheEvent.SeatCard] | osphe_pb2.OspheEvent.SeatCard | bytes] | None = None,
        ) -> None: ...

    class Turned(Encoded[osphe_pb2.OspheEvent.Turned]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheEvent.Turned] | osphe_pb2.OspheEvent.Turned | bytes | None,
            cards: Iterable[Encoded[osphe_pb2.OspheEvent.SeatCard] | osphe_pb2.OspheEvent.SeatCard | bytes] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[osphe_pb2.OspheEvent] | osphe_pb2.OspheEvent | bytes | None,
        acted: Encoded[osphe_pb2.OspheEvent.Acted] | osphe_pb2.OspheEvent.Acted | bytes | None = None,
        dealt: Encoded[osphe_pb2.OspheEvent.Dealt] | osphe_pb2.OspheEvent.Dealt | bytes | None = None,
        shown: Encoded[osphe_pb2.OspheEvent.Turned] | osphe_pb2.OspheEvent.Turned | bytes | None = None,
        showdown: Encoded[osphe_pb2.OspheEvent.Turned] | osphe_pb2.OspheEvent.Turned | bytes | None = None,
    ) -> None: ...

class OspheExplanation(Encoded[osphe_pb2.OspheExplanation]):
    class Seat(Encoded[osphe_pb2.OspheExplanation.Seat]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheExplanation.Seat] | osphe_pb2.OspheExplanation.Seat | bytes | None,
            paid_cents: int | None = None,
            folded: bool | None = None,
            hand: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        ) -> None: ...

    class Share(Encoded[osphe_pb2.OspheExplanation.Share]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheExplanation.Share] | osphe_pb2.OspheExplanation.Share | bytes | None,
            seat: int | None = None,
            cents: int | None = None,
        ) -> None: ...

    class Pot(Encoded[osphe_pb2.OspheExplanation.Pot]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheExplanation.Pot] | osphe_pb2.OspheExplanation.Pot | bytes | None,
            cents: int | None = None,
            contributions_cents: Iterable[int] | None = None,
            eligible_seats: Iterable[int] | None = None,
            shares: Iterable[Encoded[osphe_pb2.OspheExplanation.Share] | osphe_pb2.OspheExplanation.Share | bytes] | None = None,
            returned: bool | None = None,
            decided_by_suit: bool | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[osphe_pb2.OspheExplanation] | osphe_pb2.OspheExplanation | bytes | None,
        showdown: bool | None = None,
        seats: Iterable[Encoded[osphe_pb2.OspheExplanation.Seat] | osphe_pb2.OspheExplanation.Seat | bytes] | None = None,
        pots: Iterable[Encoded[osphe_pb2.OspheExplanation.Pot] | osphe_pb2.OspheExplanation.Pot | bytes] | None = None,
    ) -> None: ...

class OspheMove(Encoded[osphe_pb2.OspheMove]):
    class Check(Encoded[osphe_pb2.OspheMove.Check]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.Check] | osphe_pb2.OspheMove.Check | bytes | None,
        ) -> None: ...

    class Call(Encoded[osphe_pb2.OspheMove.Call]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.Call] | osphe_pb2.OspheMove.Call | bytes | None,
        ) -> None: ...

    class Fold(Encoded[osphe_pb2.OspheMove.Fold]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.Fold] | osphe_pb2.OspheMove.Fold | bytes | None,
        ) -> None: ...

    class RaiseTo(Encoded[osphe_pb2.OspheMove.RaiseTo]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.RaiseTo] | osphe_pb2.OspheMove.RaiseTo | bytes | None,
            total_cents: int | None = None,
        ) -> None: ...

    class AllIn(Encoded[osphe_pb2.OspheMove.AllIn]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.AllIn] | osphe_pb2.OspheMove.AllIn | bytes | None,
        ) -> None: ...

    class Show(Encoded[osphe_pb2.OspheMove.Show]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OspheMove.Show] | osphe_pb2.OspheMove.Show | bytes | None,
            card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[osphe_pb2.OspheMove] | osphe_pb2.OspheMove | bytes | None,
        check: Encoded[osphe_pb2.OspheMove.Check] | osphe_pb2.OspheMove.Check | bytes | None = None,
        call: Encoded[osphe_pb2.OspheMove.Call] | osphe_pb2.OspheMove.Call | bytes | None = None,
        fold: Encoded[osphe_pb2.OspheMove.Fold] | osphe_pb2.OspheMove.Fold | bytes | None = None,
        raise_to: Encoded[osphe_pb2.OspheMove.RaiseTo] | osphe_pb2.OspheMove.RaiseTo | bytes | None = None,
        all_in: Encoded[osphe_pb2.OspheMove.AllIn] | osphe_pb2.OspheMove.AllIn | bytes | None = None,
        show: Encoded[osphe_pb2.OspheMove.Show] | osphe_pb2.OspheMove.Show | bytes | None = None,
    ) -> None: ...

class OsphePrivateView(Encoded[osphe_pb2.OsphePrivateView]):
    class Turn(Encoded[osphe_pb2.OsphePrivateView.Turn]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OsphePrivateView.Turn] | osphe_pb2.OsphePrivateView.Turn | bytes | None,
            may_check: bool | None = None,
            call_cents: int | None = None,
            raise_range: Encoded[osphe_pb2.OsphePrivateView.RaiseRange] | osphe_pb2.OsphePrivateView.RaiseRange | bytes | None = None,
            may_go_all_in: bool | None = None,
        ) -> None: ...

    class RaiseRange(Encoded[osphe_pb2.OsphePrivateView.RaiseRange]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OsphePrivateView.RaiseRange] | osphe_pb2.OsphePrivateView.RaiseRange | bytes | None,
            least_cents: int | None = None,
            most_cents: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[osphe_pb2.OsphePrivateView] | osphe_pb2.OsphePrivateView | bytes | None,
        face_down_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        hand: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        turn: Encoded[osphe_pb2.OsphePrivateView.Turn] | osphe_pb2.OsphePrivateView.Turn | bytes | None = None,
        showable_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        chosen_card: Encoded[card_pb2.Card] | card_pb2.Card | bytes | None = None,
    ) -> None: ...

class OsphePublicView(Encoded[osphe_pb2.OsphePublicView]):
    class Seat(Encoded[osphe_pb2.OsphePublicView.Seat]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OsphePublicView.Seat] | osphe_pb2.OsphePublicView.Seat | bytes | None,
            face_up_cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            face_down_count: int | None = None,
            stack_cents: int | None = None,
            bet_cents: int | None = None,
            paid_cents: int | None = None,
            folded: bool | None = None,
            last_action: osphe_pb2.OspheAction.ValueType | None = None,
        ) -> None: ...

    class Pot(Encoded[osphe_pb2.OsphePublicView.Pot]):
        def __init__(
            self,
            *parts: Encoded[osphe_pb2.OsphePublicView.Pot] | osphe_pb2.OsphePublicView.Pot | bytes | None,
            cents: int | None = None,
            eligible_seats: Iterable[int] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[osphe_pb2.OsphePublicView] | osphe_pb2.OsphePublicView | bytes | None,
        phase: osphe_pb2.OsphePhase.ValueType | None = None,
        round: int | None = None,
        seats: Iterable[Encoded[osphe_pb2.OsphePublicView.Seat] | osphe_pb2.OsphePublicView.Seat | bytes] | None = None,
        pots: Iterable[Encoded[osphe_pb2.OsphePublicView.Pot] | osphe_pb2.OsphePublicView.Pot | bytes] | None = None,
        total_cents: int | None = None,
        highest_bet_cents: int | None = None,
        full_raise_cents: int | None = None,
    ) -> None: ...

class Ownership(Encoded[table_pb2.Ownership]):
    def __init__(
        self,
        *parts: Encoded[table_pb2.Ownership] | table_pb2.Ownership | bytes | None,
        owner_id: str | None = None,
        locked: bool | None = None,
        spectators_off: bool | None = None,
        code_number: int | None = None,
        removed_ids: Iterable[str] | None = None,
    ) -> None: ...

class PaiGowEvent(Encoded[pai_gow_pb2.PaiGowEvent]):
    class BetsPlaced(Encoded[pai_gow_pb2.PaiGowEvent.BetsPlaced]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowEvent.BetsPlaced] | pai_gow_pb2.PaiGowEvent.BetsPlaced | bytes | None,
            bets_cents: Iterable[int] | None = None,
        ) -> None: ...

    class Revealed(Encoded[pai_gow_pb2.PaiGowEvent.Revealed]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowEvent.Revealed] | pai_gow_pb2.PaiGowEvent.Revealed | bytes | None,
            splits: Iterable[Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes] | None = None,
            dealer: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowEvent] | pai_gow_pb2.PaiGowEvent | bytes | None,
        bets_placed: Encoded[pai_gow_pb2.PaiGowEvent.BetsPlaced] | pai_gow_pb2.PaiGowEvent.BetsPlaced | bytes | None = None,
        revealed: Encoded[pai_gow_pb2.PaiGowEvent.Revealed] | pai_gow_pb2.PaiGowEvent.Revealed | bytes | None = None,
    ) -> None: ...

class PaiGowExplanation(Encoded[pai_gow_pb2.PaiGowExplanation]):
    class Seat(Encoded[pai_gow_pb2.PaiGowExplanation.Seat]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowExplanation.Seat] | pai_gow_pb2.PaiGowExplanation.Seat | bytes | None,
            split: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
            low: pai_gow_pb2.PaiGowComparison.ValueType | None = None,
            high: pai_gow_pb2.PaiGowComparison.ValueType | None = None,
            outcome: pai_gow_pb2.PaiGowOutcome.ValueType | None = None,
            bet_cents: int | None = None,
            commission_cents: int | None = None,
            payout_cents: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowExplanation] | pai_gow_pb2.PaiGowExplanation | bytes | None,
        dealer: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
        dealer_rule: pai_gow_pb2.PaiGowHouseRule.ValueType | None = None,
        seats: Iterable[Encoded[pai_gow_pb2.PaiGowExplanation.Seat] | pai_gow_pb2.PaiGowExplanation.Seat | bytes] | None = None,
    ) -> None: ...

class PaiGowMove(Encoded[pai_gow_pb2.PaiGowMove]):
    class Bet(Encoded[pai_gow_pb2.PaiGowMove.Bet]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowMove.Bet] | pai_gow_pb2.PaiGowMove.Bet | bytes | None,
            cents: int | None = None,
        ) -> None: ...

    class SetLow(Encoded[pai_gow_pb2.PaiGowMove.SetLow]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowMove.SetLow] | pai_gow_pb2.PaiGowMove.SetLow | bytes | None,
            cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowMove] | pai_gow_pb2.PaiGowMove | bytes | None,
        bet: Encoded[pai_gow_pb2.PaiGowMove.Bet] | pai_gow_pb2.PaiGowMove.Bet | bytes | None = None,
        set_low: Encoded[pai_gow_pb2.PaiGowMove.SetLow] | pai_gow_pb2.PaiGowMove.SetLow | bytes | None = None,
    ) -> None: ...

class PaiGowPrivateView(Encoded[pai_gow_pb2.PaiGowPrivateView]):
    class BetRange(Encoded[pai_gow_pb2.PaiGowPrivateView.BetRange]):
        def __init__(
            self,
            *parts: Encoded[pai_gow_pb2.PaiGowPrivateView.BetRange] | pai_gow_pb2.PaiGowPrivateView.BetRange | bytes | None,
            least_cents: int | None = None,
            most_cents: int | None = None,
            step_cents: int | None = None,
            previous_cents: int | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowPrivateView] | pai_gow_pb2.PaiGowPrivateView | bytes | None,
        bet_range: Encoded[pai_gow_pb2.PaiGowPrivateView.BetRange] | pai_gow_pb2.PaiGowPrivateView.BetRange | bytes | None = None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        legal_splits: Iterable[Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes] | None = None,
        house_way: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
        chosen: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
    ) -> None: ...

class PaiGowPublicView(Encoded[pai_gow_pb2.PaiGowPublicView]):
    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowPublicView] | pai_gow_pb2.PaiGowPublicView | bytes | None,
        phase: pai_gow_pb2.PaiGowPhase.ValueType | None = None,
        bets_cents: Iterable[int] | None = None,
        splits: Iterable[Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes] | None = None,
        dealer: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None = None,
    ) -> None: ...

class PaiGowSplit(Encoded[pai_gow_pb2.PaiGowSplit]):
    def __init__(
        self,
        *parts: Encoded[pai_gow_pb2.PaiGowSplit] | pai_gow_pb2.PaiGowSplit | bytes | None,
        low: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        high: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
    ) -> None: ...

class Parting(Encoded[table_host_pb2.Parting]):
    def __init__(
        self,
        *parts: Encoded[table_host_pb2.Parting] | table_host_pb2.Parting | bytes | None,
        connections: Iterable[int] | None = None,
        table_id: str | None = None,
        moved: bool | None = None,
        owner: str | None = None,
    ) -> None: ...

class PartyChanged(Encoded[party_pb2.PartyChanged]):
    def __init__(
        self,
        *parts: Encoded[party_pb2.PartyChanged] | party_pb2.PartyChanged | bytes | None,
    ) -> None: ...

class PartyInvitation(Encoded[party_pb2.PartyInvitation]):
    def __init__(
        self,
        *parts: Encoded[party_pb2.PartyInvitation] | party_pb2.PartyInvitation | bytes | None,
        party_id: str | None = None,
        leader: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
    ) -> None: ...

class PokerHand(Encoded[poker_pb2.PokerHand]):
    def __init__(
        self,
        *parts: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None,
        category: poker_pb2.PokerCategory.ValueType | None = None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
    ) -> None: ...

class Pong(Encoded[play_pb2.Pong]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.Pong] | play_pb2.Pong | bytes | None,
        echo: int | None = None,
        server_time_ms: int | None = None,
    ) -> None: ...

class PresenceUpdate(Encoded[presence_pb2.PresenceUpdate]):
    def __init__(
        self,
        *parts: Encoded[presence_pb2.PresenceUpdate] | presence_pb2.PresenceUpdate | bytes | None,
        snapshot: bool | None = None,
        friends: Iterable[Encoded[presence_pb2.FriendPresence] | presence_pb2.FriendPresence | bytes] | None = None,
    ) -> None: ...

class PrivateView(Encoded[game_pb2.PrivateView]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.PrivateView] | game_pb2.PrivateView | bytes | None,
        big_two: Encoded[big_two_pb2.BigTwoPrivateView] | big_two_pb2.BigTwoPrivateView | bytes | None = None,
        gong_zhu: Encoded[gong_zhu_pb2.GongZhuPrivateView] | gong_zhu_pb2.GongZhuPrivateView | bytes | None = None,
        osphe: Encoded[osphe_pb2.OsphePrivateView] | osphe_pb2.OsphePrivateView | bytes | None = None,
        thirteen: Encoded[thirteen_pb2.ThirteenPrivateView] | thirteen_pb2.ThirteenPrivateView | bytes | None = None,
        pai_gow: Encoded[pai_gow_pb2.PaiGowPrivateView] | pai_gow_pb2.PaiGowPrivateView | bytes | None = None,
        other: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None = None,
    ) -> None: ...

class Profile(Encoded[profile_pb2.Profile]):
    def __init__(
        self,
        *parts: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None,
        player_id: str | None = None,
        display_name: str | None = None,
        bot: bool | None = None,
        picture_id: str | None = None,
        deleted: bool | None = None,
    ) -> None: ...

class PublicView(Encoded[game_pb2.PublicView]):
    def __init__(
        self,
        *parts: Encoded[game_pb2.PublicView] | game_pb2.PublicView | bytes | None,
        big_two: Encoded[big_two_pb2.BigTwoPublicView] | big_two_pb2.BigTwoPublicView | bytes | None = None,
        gong_zhu: Encoded[gong_zhu_pb2.GongZhuPublicView] | gong_zhu_pb2.GongZhuPublicView | bytes | None = None,
        osphe: Encoded[osphe_pb2.OsphePublicView] | osphe_pb2.OsphePublicView | bytes | None = None,
        thirteen: Encoded[thirteen_pb2.ThirteenPublicView] | thirteen_pb2.ThirteenPublicView | bytes | None = None,
        pai_gow: Encoded[pai_gow_pb2.PaiGowPublicView] | pai_gow_pb2.PaiGowPublicView | bytes | None = None,
        other: Encoded[any_pb2.Any] | any_pb2.Any | bytes | None = None,
    ) -> None: ...

class Refusal(Encoded[errors_pb2.Refusal]):
    def __init__(
        self,
        *parts: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None,
        reason: str | None = None,
        message: str | None = None,
        metadata: Mapping[str, str] | None = None,
        retry_after_ms: int | None = None,
    ) -> None: ...

class Reply(Encoded[play_pb2.Reply]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.Reply] | play_pb2.Reply | bytes | None,
        query_id: int | None = None,
        response: bytes | None = None,
        refusal: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None = None,
    ) -> None: ...

class RoundsTerms(Encoded[tournament_pb2.RoundsTerms]):
    def __init__(
        self,
        *parts: Encoded[tournament_pb2.RoundsTerms] | tournament_pb2.RoundsTerms | bytes | None,
        round_count: int | None = None,
        hands_per_round: int | None = None,
    ) -> None: ...

class SeatResult(Encoded[hand_pb2.SeatResult]):
    def __init__(
        self,
        *parts: Encoded[hand_pb2.SeatResult] | hand_pb2.SeatResult | bytes | None,
        chair: int | None = None,
        player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        points: int | None = None,
        payout_cents: int | None = None,
    ) -> None: ...

class ServerFrame(Encoded[play_pb2.ServerFrame]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.ServerFrame] | play_pb2.ServerFrame | bytes | None,
        answer: Encoded[play_pb2.Answer] | play_pb2.Answer | bytes | None = None,
        update: Encoded[update_pb2.TableUpdate] | update_pb2.TableUpdate | bytes | None = None,
        welcome: Encoded[play_pb2.Welcome] | play_pb2.Welcome | bytes | None = None,
        pong: Encoded[play_pb2.Pong] | play_pb2.Pong | bytes | None = None,
        goodbye: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None = None,
        ticket: Encoded[matchmaking_pb2.Ticket] | matchmaking_pb2.Ticket | bytes | None = None,
        party_changed: Encoded[party_pb2.PartyChanged] | party_pb2.PartyChanged | bytes | None = None,
        tournament_entry: Encoded[tournament_pb2.TournamentEntry] | tournament_pb2.TournamentEntry | bytes | None = None,
        tournament: Encoded[tournament_pb2.Tournament] | tournament_pb2.Tournament | bytes | None = None,
        balance: Encoded[wallet_pb2.Balance] | wallet_pb2.Balance | bytes | None = None,
        friends_changed: Encoded[friends_pb2.FriendsChanged] | friends_pb2.FriendsChanged | bytes | None = None,
        inbox: Encoded[inbox_pb2.InboxChange] | inbox_pb2.InboxChange | bytes | None = None,
        chat: Encoded[chat_pb2.ChatMessage] | chat_pb2.ChatMessage | bytes | None = None,
        lobby_change: Encoded[table_pb2.Table] | table_pb2.Table | bytes | None = None,
        watch_ended: Encoded[play_pb2.WatchEnded] | play_pb2.WatchEnded | bytes | None = None,
        reply: Encoded[play_pb2.Reply] | play_pb2.Reply | bytes | None = None,
        heartbeat_reminder: Encoded[play_pb2.HeartbeatReminder] | play_pb2.HeartbeatReminder | bytes | None = None,
        catch_up: Encoded[play_pb2.CatchUp] | play_pb2.CatchUp | bytes | None = None,
        presence: Encoded[presence_pb2.PresenceUpdate] | presence_pb2.PresenceUpdate | bytes | None = None,
    ) -> None: ...

class Table(Encoded[table_pb2.Table]):
    def __init__(
        self,
        *parts: Encoded[table_pb2.Table] | table_pb2.Table | bytes | None,
        id: str | None = None,
        config: Encoded[table_pb2.TableConfig] | table_pb2.TableConfig | bytes | None = None,
        chairs: Iterable[Encoded[table_pb2.Chair] | table_pb2.Chair | bytes] | None = None,
        created_at_ms: int | None = None,
        closed: bool | None = None,
        ownership: Encoded[table_pb2.Ownership] | table_pb2.Ownership | bytes | None = None,
        totals: Iterable[Encoded[table_pb2.Total] | table_pb2.Total | bytes] | None = None,
        tournament_id: str | None = None,
    ) -> None: ...

class TableConfig(Encoded[table_pb2.TableConfig]):
    def __init__(
        self,
        *parts: Encoded[table_pb2.TableConfig] | table_pb2.TableConfig | bytes | None,
        game: str | None = None,
        stake_cents: int | None = None,
        turn_seconds: int | None = None,
        chair_count: int | None = None,
        options: Mapping[str, str] | None = None,
        kind: table_pb2.TableKind.ValueType | None = None,
        bot_level: table_pb2.BotLevel.ValueType | None = None,
        hints: bool | None = None,
        queue: str | None = None,
        no_chips: bool | None = None,
    ) -> None: ...

class TableEvent(Encoded[update_pb2.TableEvent]):
    class Joined(Encoded[update_pb2.TableEvent.Joined]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.Joined] | update_pb2.TableEvent.Joined | bytes | None,
            chair: int | None = None,
            player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        ) -> None: ...

    class Left(Encoded[update_pb2.TableEvent.Left]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.Left] | update_pb2.TableEvent.Left | bytes | None,
            chair: int | None = None,
            player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
            cause: update_pb2.LeaveCause.ValueType | None = None,
        ) -> None: ...

    class Dealt(Encoded[update_pb2.TableEvent.Dealt]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.Dealt] | update_pb2.TableEvent.Dealt | bytes | None,
            hand_id: str | None = None,
        ) -> None: ...

    class TimedOut(Encoded[update_pb2.TableEvent.TimedOut]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.TimedOut] | update_pb2.TableEvent.TimedOut | bytes | None,
            seat: int | None = None,
        ) -> None: ...

    class Ended(Encoded[update_pb2.TableEvent.Ended]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.Ended] | update_pb2.TableEvent.Ended | bytes | None,
            hand_id: str | None = None,
        ) -> None: ...

    class Settled(Encoded[update_pb2.TableEvent.Settled]):
        def __init__(
            self,
            *parts: Encoded[update_pb2.TableEvent.Settled] | update_pb2.TableEvent.Settled | bytes | None,
            hand_id: str | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[update_pb2.TableEvent] | update_pb2.TableEvent | bytes | None,
        game: Encoded[game_pb2.GameEvent] | game_pb2.GameEvent | bytes | None = None,
        joined: Encoded[update_pb2.TableEvent.Joined] | update_pb2.TableEvent.Joined | bytes | None = None,
        left: Encoded[update_pb2.TableEvent.Left] | update_pb2.TableEvent.Left | bytes | None = None,
        dealt: Encoded[update_pb2.TableEvent.Dealt] | update_pb2.TableEvent.Dealt | bytes | None = None,
        timed_out: Encoded[update_pb2.TableEvent.TimedOut] | update_pb2.TableEvent.TimedOut | bytes | None = None,
        ended: Encoded[update_pb2.TableEvent.Ended] | update_pb2.TableEvent.Ended | bytes | None = None,
        settled: Encoded[update_pb2.TableEvent.Settled] | update_pb2.TableEvent.Settled | bytes | None = None,
    ) -> None: ...

class TableInvitation(Encoded[inbox_pb2.TableInvitation]):
    def __init__(
        self,
        *parts: Encoded[inbox_pb2.TableInvitation] | inbox_pb2.TableInvitation | bytes | None,
        table_id: str | None = None,
        config: Encoded[table_pb2.TableConfig] | table_pb2.TableConfig | bytes | None = None,
    ) -> None: ...

class TableUpdate(Encoded[update_pb2.TableUpdate]):
    def __init__(
        self,
        *parts: Encoded[update_pb2.TableUpdate] | update_pb2.TableUpdate | bytes | None,
        table_id: str | None = None,
        sequence: int | None = None,
        snapshot: bool | None = None,
        server_time_ms: int | None = None,
        events: Iterable[Encoded[update_pb2.TableEvent] | update_pb2.TableEvent | bytes] | None = None,
        table: Encoded[table_pb2.Table] | table_pb2.Table | bytes | None = None,
        hand: Encoded[hand_pb2.Hand] | hand_pb2.Hand | bytes | None = None,
        result: Encoded[hand_pb2.HandResult] | hand_pb2.HandResult | bytes | None = None,
        you: Encoded[update_pb2.You] | update_pb2.You | bytes | None = None,
        maintenance_notice: str | None = None,
        awaiting_ready: Iterable[Encoded[hand_pb2.Turn] | hand_pb2.Turn | bytes] | None = None,
    ) -> None: ...

class TextView(Encoded[game_pb2.TextView]):
    class Part(Encoded[game_pb2.TextView.Part]):
        def __init__(
            self,
            *parts: Encoded[game_pb2.TextView.Part] | game_pb2.TextView.Part | bytes | None,
            lines: Iterable[str] | None = None,
            cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[game_pb2.TextView] | game_pb2.TextView | bytes | None,
        table: Encoded[game_pb2.TextView.Part] | game_pb2.TextView.Part | bytes | None = None,
        seats: Mapping[int, Encoded[game_pb2.TextView.Part] | game_pb2.TextView.Part | bytes] | None = None,
        events: Iterable[str] | None = None,
        result: Iterable[str] | None = None,
        moves: Iterable[str] | None = None,
        more_moves: bool | None = None,
    ) -> None: ...

class ThirteenArrangement(Encoded[thirteen_pb2.ThirteenArrangement]):
    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes | None,
        front: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        middle: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        back: Encoded[poker_pb2.PokerHand] | poker_pb2.PokerHand | bytes | None = None,
        natural: thirteen_pb2.ThirteenNatural.ValueType | None = None,
        natural_points: int | None = None,
    ) -> None: ...

class ThirteenEvent(Encoded[thirteen_pb2.ThirteenEvent]):
    class Revealed(Encoded[thirteen_pb2.ThirteenEvent.Revealed]):
        def __init__(
            self,
            *parts: Encoded[thirteen_pb2.ThirteenEvent.Revealed] | thirteen_pb2.ThirteenEvent.Revealed | bytes | None,
            arrangements: Iterable[Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes] | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenEvent] | thirteen_pb2.ThirteenEvent | bytes | None,
        revealed: Encoded[thirteen_pb2.ThirteenEvent.Revealed] | thirteen_pb2.ThirteenEvent.Revealed | bytes | None = None,
    ) -> None: ...

class ThirteenExplanation(Encoded[thirteen_pb2.ThirteenExplanation]):
    class Row(Encoded[thirteen_pb2.ThirteenExplanation.Row]):
        def __init__(
            self,
            *parts: Encoded[thirteen_pb2.ThirteenExplanation.Row] | thirteen_pb2.ThirteenExplanation.Row | bytes | None,
            winner_seat: int | None = None,
            bonus: int | None = None,
        ) -> None: ...

    class Comparison(Encoded[thirteen_pb2.ThirteenExplanation.Comparison]):
        def __init__(
            self,
            *parts: Encoded[thirteen_pb2.ThirteenExplanation.Comparison] | thirteen_pb2.ThirteenExplanation.Comparison | bytes | None,
            seat: int | None = None,
            other_seat: int | None = None,
            front: Encoded[thirteen_pb2.ThirteenExplanation.Row] | thirteen_pb2.ThirteenExplanation.Row | bytes | None = None,
            middle: Encoded[thirteen_pb2.ThirteenExplanation.Row] | thirteen_pb2.ThirteenExplanation.Row | bytes | None = None,
            back: Encoded[thirteen_pb2.ThirteenExplanation.Row] | thirteen_pb2.ThirteenExplanation.Row | bytes | None = None,
            shooter_seat: int | None = None,
            doubled: bool | None = None,
            points: int | None = None,
            cents: int | None = None,
            declared: bool | None = None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenExplanation] | thirteen_pb2.ThirteenExplanation | bytes | None,
        arrangements: Iterable[Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes] | None = None,
        comparisons: Iterable[Encoded[thirteen_pb2.ThirteenExplanation.Comparison] | thirteen_pb2.ThirteenExplanation.Comparison | bytes] | None = None,
        home_run_seat: int | None = None,
        winning_seats: Iterable[int] | None = None,
    ) -> None: ...

class ThirteenMove(Encoded[thirteen_pb2.ThirteenMove]):
    class Arrange(Encoded[thirteen_pb2.ThirteenMove.Arrange]):
        def __init__(
            self,
            *parts: Encoded[thirteen_pb2.ThirteenMove.Arrange] | thirteen_pb2.ThirteenMove.Arrange | bytes | None,
            front: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            middle: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
            back: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        ) -> None: ...

    class Declare(Encoded[thirteen_pb2.ThirteenMove.Declare]):
        def __init__(
            self,
            *parts: Encoded[thirteen_pb2.ThirteenMove.Declare] | thirteen_pb2.ThirteenMove.Declare | bytes | None,
        ) -> None: ...

    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenMove] | thirteen_pb2.ThirteenMove | bytes | None,
        arrange: Encoded[thirteen_pb2.ThirteenMove.Arrange] | thirteen_pb2.ThirteenMove.Arrange | bytes | None = None,
        declare: Encoded[thirteen_pb2.ThirteenMove.Declare] | thirteen_pb2.ThirteenMove.Declare | bytes | None = None,
    ) -> None: ...

class ThirteenPrivateView(Encoded[thirteen_pb2.ThirteenPrivateView]):
    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenPrivateView] | thirteen_pb2.ThirteenPrivateView | bytes | None,
        cards: Iterable[Encoded[card_pb2.Card] | card_pb2.Card | bytes] | None = None,
        may_arrange: bool | None = None,
        suggestions: Iterable[Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes] | None = None,
        chosen: Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes | None = None,
        declarable: Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes | None = None,
    ) -> None: ...

class ThirteenPublicView(Encoded[thirteen_pb2.ThirteenPublicView]):
    def __init__(
        self,
        *parts: Encoded[thirteen_pb2.ThirteenPublicView] | thirteen_pb2.ThirteenPublicView | bytes | None,
        seat_count: int | None = None,
        arrangements: Iterable[Encoded[thirteen_pb2.ThirteenArrangement] | thirteen_pb2.ThirteenArrangement | bytes] | None = None,
    ) -> None: ...

class Ticket(Encoded[matchmaking_pb2.Ticket]):
    def __init__(
        self,
        *parts: Encoded[matchmaking_pb2.Ticket] | matchmaking_pb2.Ticket | bytes | None,
        id: str | None = None,
        game: str | None = None,
        stake_cents: int | None = None,
        status: matchmaking_pb2.TicketStatus.ValueType | None = None,
        created_at_ms: int | None = None,
        table_id: str | None = None,
        failure: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None = None,
        decline_bots: bool | None = None,
        waited_ms: int | None = None,
        bots_at_ms: int | None = None,
        expires_at_ms: int | None = None,
        queue: str | None = None,
        party_id: str | None = None,
        accept_parties: bool | None = None,
    ) -> None: ...

class Tip(Encoded[play_pb2.Tip]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.Tip] | play_pb2.Tip | bytes | None,
        code: str | None = None,
        text: str | None = None,
        arguments: Mapping[str, str] | None = None,
    ) -> None: ...

class Total(Encoded[table_pb2.Total]):
    def __init__(
        self,
        *parts: Encoded[table_pb2.Total] | table_pb2.Total | bytes | None,
        player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        hand_count: int | None = None,
        net_cents: int | None = None,
    ) -> None: ...

class Tournament(Encoded[tournament_pb2.Tournament]):
    def __init__(
        self,
        *parts: Encoded[tournament_pb2.Tournament] | tournament_pb2.Tournament | bytes | None,
        id: str | None = None,
        terms: Encoded[tournament_pb2.TournamentTerms] | tournament_pb2.TournamentTerms | bytes | None = None,
        status: tournament_pb2.TournamentStatus.ValueType | None = None,
        revision: int | None = None,
        as_of_ms: int | None = None,
        maker_id: str | None = None,
        entrant_count: int | None = None,
        remaining_count: int | None = None,
        entry_open: bool | None = None,
        pool_cents: int | None = None,
        prizes_cents: Iterable[int] | None = None,
        started_at_ms: int | None = None,
        ended_at_ms: int | None = None,
        stage: int | None = None,
        stake_cents: int | None = None,
        level_left_ms: int | None = None,
        hands_left: int | None = None,
        hand_for_hand: bool | None = None,
        table_count: int | None = None,
        cancel_cause: tournament_pb2.CancelCause.ValueType | None = None,
        series_id: str | None = None,
    ) -> None: ...

class TournamentEntry(Encoded[tournament_pb2.TournamentEntry]):
    def __init__(
        self,
        *parts: Encoded[tournament_pb2.TournamentEntry] | tournament_pb2.TournamentEntry | bytes | None,
        tournament_id: str | None = None,
        player: Encoded[profile_pb2.Profile] | profile_pb2.Profile | bytes | None = None,
        status: tournament_pb2.EntryStatus.ValueType | None = None,
        table_id: str | None = None,
        place: int | None = None,
        prize_cents: int | None = None,
        stack_cents: int | None = None,
        score: int | None = None,
        hands_won: int | None = None,
        revision: int | None = None,
    ) -> None: ...

class TournamentNotice(Encoded[inbox_pb2.TournamentNotice]):
    def __init__(
        self,
        *parts: Encoded[inbox_pb2.TournamentNotice] | inbox_pb2.TournamentNotice | bytes | None,
        tournament_id: str | None = None,
        game: str | None = None,
    ) -> None: ...

class TournamentTerms(Encoded[tournament_pb2.TournamentTerms]):
    def __init__(
        self,
        *parts: Encoded[tournament_pb2.TournamentTerms] | tournament_pb2.TournamentTerms | bytes | None,
        name: str | None = None,
        game: str | None = None,
        options: Mapping[str, str] | None = None,
        turn_seconds: int | None = None,
        fee_cents: int | None = None,
        added_cents: int | None = None,
        min_entrants: int | None = None,
        max_entrants: int | None = None,
        starts_at_ms: int | None = None,
        repeat_minutes: int | None = None,
        fill_with_bots: bool | None = None,
        knockout: Encoded[tournament_pb2.KnockoutTerms] | tournament_pb2.KnockoutTerms | bytes | None = None,
        rounds: Encoded[tournament_pb2.RoundsTerms] | tournament_pb2.RoundsTerms | bytes | None = None,
    ) -> None: ...

class Turn(Encoded[hand_pb2.Turn]):
    def __init__(
        self,
        *parts: Encoded[hand_pb2.Turn] | hand_pb2.Turn | bytes | None,
        chair: int | None = None,
        deadline_ms: int | None = None,
    ) -> None: ...

class WatchEnded(Encoded[play_pb2.WatchEnded]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.WatchEnded] | play_pb2.WatchEnded | bytes | None,
        table_id: str | None = None,
        cause: Encoded[errors_pb2.Refusal] | errors_pb2.Refusal | bytes | None = None,
    ) -> None: ...

class Welcome(Encoded[play_pb2.Welcome]):
    def __init__(
        self,
        *parts: Encoded[play_pb2.Welcome] | play_pb2.Welcome | bytes | None,
        player_id: str | None = None,
        server_time_ms: int | None = None,
        heartbeat_ms: int | None = None,
    ) -> None: ...

class You(Encoded[update_pb2.You]):
    def __init__(
        self,
        *parts: Encoded[update_pb2.You] | update_pb2.You | bytes | None,
        chair: int | None = None,
        seat: int | None = None,
        decision: Encoded[hand_pb2.Decision] | hand_pb2.Decision | bytes | None = None,
        view: Encoded[game_pb2.PrivateView] | game_pb2.PrivateView | bytes | None = None,
        shortfall_cents: int | None = None,
        bet_cents: int | None = None,
        confirms_hands: bool | None = None,
        missed_turns: int | None = None,
        away_cause: update_pb2.LeaveCause.ValueType | None = None,
        disqualified: bool | None = None,
    ) -> None: ...
