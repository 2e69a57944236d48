"""The report that the server files when the ledger flags likely chip dumping."""

from collections.abc import Mapping

from cardroom_accounts.domain.networks import NetworkHash, same_network
from cardroom_proto.internal.v1.ledger_pb2 import DumpingFlag
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.v1.account_pb2 import Report
from cardroom_proto.words import chips, counted

_NETWORK_WORDS = {
    pb.SAME_NETWORK_YES: "same sign-up network",
    pb.SAME_NETWORK_NO: "different sign-up network",
    pb.SAME_NETWORK_UNSPECIFIED: "sign-up network unknown",
}
_UNITS_MS = (("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000))


def dumping_report(
    flag: DumpingFlag, ages_ms: Mapping[str, int], networks: Mapping[str, NetworkHash]
) -> Report:
    """Ages and networks are by player id. The comment keeps them after the hashes are erased."""
    receiver_network = networks.get(flag.receiver_id)
    sentences = [
        f"{flag.summary.rstrip('.')}.",
        f"The receiver's account is {_age(ages_ms.get(flag.receiver_id))}.",
    ]
    for giver in flag.givers:
        network = _NETWORK_WORDS[same_network(receiver_network, networks.get(giver.player_id))]
        gift = f"{chips(giver.net_cents)} in {counted(giver.hand_count, 'hand')}"
        age = _age(ages_ms.get(giver.player_id))
        sentences.append(f"{giver.player_id} gave {gift} ({age}, {network}).")
    if unlisted := max(flag.giver_count - len(flag.givers), 0):
        sentences.append(f"{counted(unlisted, 'other account')} gave less.")
    if flag.tournament_id:
        sentences.append(f"The private tournament {flag.tournament_id} counts as the last hand.")
    return Report(
        player_id=flag.receiver_id,
        kind=Report.KIND_CHEATING,
        comment=" ".join(sentences),
        table_id=flag.table_id,
        hand_id=flag.hand_id,
    )


def _age(age_ms: int | None) -> str:
    if age_ms is None:
        return "of unknown age"
    for unit, unit_ms in _UNITS_MS:
        if age_ms >= unit_ms:
            return f"{counted(age_ms // unit_ms, unit)} old"
    return "under a minute old"
