"""Gateways' rosters, over a bus that the test can make lose messages."""

import random

import pytest

from cardroom_gateway.session.presence import rosters
from cardroom_gateway.session.presence.rosters import HEARTBEAT_TICKS, SILENCE_TICKS, Rosters


class Room:
    def __init__(self, size):
        self.loses = lambda: False
        self.published = []
        self._in_flight = []
        self.gateways, self.shown = [], {}
        for _ in range(size):
            self.add_gateway()

    def add_gateway(self):
        def note(player_ids):  # so a change that goes unreported fails the test
            for player_id in player_ids:
                (shown.add if gateway.is_online(player_id) else shown.discard)(player_id)

        gateway, shown = Rosters(lambda *message: self._in_flight.append(message), note), set()
        self.gateways.append(gateway)
        self.shown[gateway] = shown
        return gateway

    def tick(self, count=1):
        for _ in range(count):
            for gateway in self.gateways:
                gateway.tick()
            while self._in_flight:
                subject, data = self._in_flight.pop(0)
                self.published.append(data)
                for gateway in self.gateways:
                    if not self.loses():
                        is_change = subject == rosters.CHANGES_SUBJECT
                        (gateway.hear_change if is_change else gateway.hear_request)(data)


def test_a_player_is_online_while_any_gateway_holds_them():
    room = Room(3)
    phone, laptop, other = room.gateways
    phone.set_online_here("ann", True)
    laptop.set_online_here("ann", True)
    room.tick()
    phone.set_online_here("ann", False)
    room.tick(2 * SILENCE_TICKS)
    assert room.shown[other] == room.shown[phone] == {"ann"}
    laptop.set_online_here("ann", False)
    room.tick()
    assert room.shown[other] == room.shown[phone] == set()


def test_a_dead_gateways_players_are_cleared():
    room = Room(2)
    dead, living = room.gateways
    dead.set_online_here("ann", True)
    room.tick()
    room.gateways.remove(dead)
    room.tick(SILENCE_TICKS - 1)
    assert room.shown[living] == {"ann"}
    room.tick()
    assert room.shown[living] == set()


def test_a_new_gateway_learns_a_large_roster_and_can_be_told_at_once_who_hides():
    room = Room(1)
    [old] = room.gateways
    crowd = {f"{number:032x}" for number in range(50_000)}
    for player_id in crowd:
        old.set_online_here(player_id, True)
    room.tick()
    new, bystander = room.add_gateway(), room.add_gateway()
    room.tick(HEARTBEAT_TICKS)
    assert room.shown[new] == room.shown[bystander] == crowd
    assert max(map(len, room.published)) < 1 << 20
    old.set_online_here(crowd.pop(), False)
    room.tick()
    assert room.shown[new] == crowd


def test_an_empty_room_says_nothing():
    room = Room(2)
    for online in (True, False):
        room.gateways[0].set_online_here("ann", online)
        room.tick()
    room.published.clear()
    room.tick(100)
    assert room.published == []


@pytest.mark.parametrize("seed", range(20))
def test_all_agree_soon_after_messages_stop_being_lost(seed):
    rng, room, held = random.Random(seed), Room(3), set()
    room.loses = lambda: rng.random() < 0.3
    for _ in range(300):
        place = gateway, player_id = rng.choice(room.gateways), str(rng.randrange(30))
        held ^= {place}
        gateway.set_online_here(player_id, place in held)
        room.tick(rng.randrange(3))
    room.loses = lambda: False
    room.tick(SILENCE_TICKS + HEARTBEAT_TICKS)
    for shown in room.shown.values():
        assert shown == {player_id for _, player_id in held}
