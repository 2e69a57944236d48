import pytest

from cardroom_lobby import full_hosts
from cardroom_proto.refusals import Refusal


def test_only_a_full_hosts_refusal_is_repeated_and_only_for_a_while(monkeypatch):
    hosts = full_hosts.FullHosts()
    monkeypatch.setattr(full_hosts, "REPEAT_S", 3_600)
    hosts.note("full", Refusal("OVERLOADED", "No room.", retry_after_ms=5_000))
    hosts.note("other", Refusal("INSUFFICIENT_CHIPS", "Too few."))
    monkeypatch.setattr(full_hosts, "REPEAT_S", 0)
    hosts.note("once full", Refusal("OVERLOADED", "No room."))
    hosts.check("other")
    hosts.check("once full")
    with pytest.raises(Refusal, match="OVERLOADED") as raised:
        hosts.check("full")
    assert raised.value.retry_after_ms == 5_000
