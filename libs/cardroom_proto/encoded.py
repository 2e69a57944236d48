"""Generated from protos/. `cardroom_proto.encoder` says how these classes are used."""

from cardroom_proto.encoder import encoded_class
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

Answer = encoded_class(play_pb2.Answer.DESCRIPTOR)
Any = encoded_class(any_pb2.Any.DESCRIPTOR)
Balance = encoded_class(wallet_pb2.Balance.DESCRIPTOR)
BigTwoCombination = encoded_class(big_two_pb2.BigTwoCombination.DESCRIPTOR)
BigTwoEvent = encoded_class(big_two_pb2.BigTwoEvent.DESCRIPTOR)
BigTwoExplanation = encoded_class(big_two_pb2.BigTwoExplanation.DESCRIPTOR)
BigTwoMove = encoded_class(big_two_pb2.BigTwoMove.DESCRIPTOR)
BigTwoPrivateView = encoded_class(big_two_pb2.BigTwoPrivateView.DESCRIPTOR)
BigTwoPublicView = encoded_class(big_two_pb2.BigTwoPublicView.DESCRIPTOR)
Card = encoded_class(card_pb2.Card.DESCRIPTOR)
CatchUp = encoded_class(play_pb2.CatchUp.DESCRIPTOR)
Chair = encoded_class(table_pb2.Chair.DESCRIPTOR)
ChatMessage = encoded_class(chat_pb2.ChatMessage.DESCRIPTOR)
Command = encoded_class(play_pb2.Command.DESCRIPTOR)
Decision = encoded_class(hand_pb2.Decision.DESCRIPTOR)
Explanation = encoded_class(game_pb2.Explanation.DESCRIPTOR)
FriendPresence = encoded_class(presence_pb2.FriendPresence.DESCRIPTOR)
FriendRequestAccepted = encoded_class(friends_pb2.FriendRequestAccepted.DESCRIPTOR)
FriendRequestReceived = encoded_class(friends_pb2.FriendRequestReceived.DESCRIPTOR)
FriendTable = encoded_class(presence_pb2.FriendTable.DESCRIPTOR)
FriendsChanged = encoded_class(friends_pb2.FriendsChanged.DESCRIPTOR)
GameEvent = encoded_class(game_pb2.GameEvent.DESCRIPTOR)
GongZhuEvent = encoded_class(gong_zhu_pb2.GongZhuEvent.DESCRIPTOR)
GongZhuExplanation = encoded_class(gong_zhu_pb2.GongZhuExplanation.DESCRIPTOR)
GongZhuExposure = encoded_class(gong_zhu_pb2.GongZhuExposure.DESCRIPTOR)
GongZhuMove = encoded_class(gong_zhu_pb2.GongZhuMove.DESCRIPTOR)
GongZhuPlay = encoded_class(gong_zhu_pb2.GongZhuPlay.DESCRIPTOR)
GongZhuPrivateView = encoded_class(gong_zhu_pb2.GongZhuPrivateView.DESCRIPTOR)
GongZhuPublicView = encoded_class(gong_zhu_pb2.GongZhuPublicView.DESCRIPTOR)
GongZhuTrick = encoded_class(gong_zhu_pb2.GongZhuTrick.DESCRIPTOR)
Hand = encoded_class(hand_pb2.Hand.DESCRIPTOR)
HandResult = encoded_class(hand_pb2.HandResult.DESCRIPTOR)
HeartbeatReminder = encoded_class(play_pb2.HeartbeatReminder.DESCRIPTOR)
InboxChange = encoded_class(inbox_pb2.InboxChange.DESCRIPTOR)
InboxMessage = encoded_class(inbox_pb2.InboxMessage.DESCRIPTOR)
KnockoutTerms = encoded_class(tournament_pb2.KnockoutTerms.DESCRIPTOR)
LinkCommand = encoded_class(table_host_pb2.LinkCommand.DESCRIPTOR)
LinkRequest = encoded_class(table_host_pb2.LinkRequest.DESCRIPTOR)
LinkResponse = encoded_class(table_host_pb2.LinkResponse.DESCRIPTOR)
Match = encoded_class(game_pb2.Match.DESCRIPTOR)
Move = encoded_class(game_pb2.Move.DESCRIPTOR)
OperatorNotice = encoded_class(inbox_pb2.OperatorNotice.DESCRIPTOR)
OspheEvent = encoded_class(osphe_pb2.OspheEvent.DESCRIPTOR)
OspheExplanation = encoded_class(osphe_pb2.OspheExplanation.DESCRIPTOR)
OspheMove = encoded_class(osphe_pb2.OspheMove.DESCRIPTOR)
OsphePrivateView = encoded_class(osphe_pb2.OsphePrivateView.DESCRIPTOR)
OsphePublicView = encoded_class(osphe_pb2.OsphePublicView.DESCRIPTOR)
Ownership = encoded_class(table_pb2.Ownership.DESCRIPTOR)
PaiGowEvent = encoded_class(pai_gow_pb2.PaiGowEvent.DESCRIPTOR)
PaiGowExplanation = encoded_class(pai_gow_pb2.PaiGowExplanation.DESCRIPTOR)
PaiGowMove = encoded_class(pai_gow_pb2.PaiGowMove.DESCRIPTOR)
PaiGowPrivateView = encoded_class(pai_gow_pb2.PaiGowPrivateView.DESCRIPTOR)
PaiGowPublicView = encoded_class(pai_gow_pb2.PaiGowPublicView.DESCRIPTOR)
PaiGowSplit = encoded_class(pai_gow_pb2.PaiGowSplit.DESCRIPTOR)
Parting = encoded_class(table_host_pb2.Parting.DESCRIPTOR)
PartyChanged = encoded_class(party_pb2.PartyChanged.DESCRIPTOR)
PartyInvitation = encoded_class(party_pb2.PartyInvitation.DESCRIPTOR)
PokerHand = encoded_class(poker_pb2.PokerHand.DESCRIPTOR)
Pong = encoded_class(play_pb2.Pong.DESCRIPTOR)
PresenceUpdate = encoded_class(presence_pb2.PresenceUpdate.DESCRIPTOR)
PrivateView = encoded_class(game_pb2.PrivateView.DESCRIPTOR)
Profile = encoded_class(profile_pb2.Profile.DESCRIPTOR)
PublicView = encoded_class(game_pb2.PublicView.DESCRIPTOR)
Refusal = encoded_class(errors_pb2.Refusal.DESCRIPTOR)
Reply = encoded_class(play_pb2.Reply.DESCRIPTOR)
RoundsTerms = encoded_class(tournament_pb2.RoundsTerms.DESCRIPTOR)
SeatResult = encoded_class(hand_pb2.SeatResult.DESCRIPTOR)
ServerFrame = encoded_class(play_pb2.ServerFrame.DESCRIPTOR)
Table = encoded_class(table_pb2.Table.DESCRIPTOR)
TableConfig = encoded_class(table_pb2.TableConfig.DESCRIPTOR)
TableEvent = encoded_class(update_pb2.TableEvent.DESCRIPTOR)
TableInvitation = encoded_class(inbox_pb2.TableInvitation.DESCRIPTOR)
TableUpdate = encoded_class(update_pb2.TableUpdate.DESCRIPTOR)
TextView = encoded_class(game_pb2.TextView.DESCRIPTOR)
ThirteenArrangement = encoded_class(thirteen_pb2.ThirteenArrangement.DESCRIPTOR)
ThirteenEvent = encoded_class(thirteen_pb2.ThirteenEvent.DESCRIPTOR)
ThirteenExplanation = encoded_class(thirteen_pb2.ThirteenExplanation.DESCRIPTOR)
ThirteenMove = encoded_class(thirteen_pb2.ThirteenMove.DESCRIPTOR)
ThirteenPrivateView = encoded_class(thirteen_pb2.ThirteenPrivateView.DESCRIPTOR)
ThirteenPublicView = encoded_class(thirteen_pb2.ThirteenPublicView.DESCRIPTOR)
Ticket = encoded_class(matchmaking_pb2.Ticket.DESCRIPTOR)
Tip = encoded_class(play_pb2.Tip.DESCRIPTOR)
Total = encoded_class(table_pb2.Total.DESCRIPTOR)
Tournament = encoded_class(tournament_pb2.Tournament.DESCRIPTOR)
TournamentEntry = encoded_class(tournament_pb2.TournamentEntry.DESCRIPTOR)
TournamentNotice = encoded_class(inbox_pb2.TournamentNotice.DESCRIPTOR)
TournamentTerms = encoded_class(tournament_pb2.TournamentTerms.DESCRIPTOR)
Turn = encoded_class(hand_pb2.Turn.DESCRIPTOR)
WatchEnded = encoded_class(play_pb2.WatchEnded.DESCRIPTOR)
Welcome = encoded_class(play_pb2.Welcome.DESCRIPTOR)
You = encoded_class(update_pb2.You.DESCRIPTOR)
