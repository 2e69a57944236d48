import { create } from "@bufbuild/protobuf";
import { createClient, createRouterTransport } from "@connectrpc/connect";
import { afterEach, expect, test, vi } from "vitest";
import { FriendService, ListFriendsResponseSchema } from "../gen/cardroom/v1/friends_pb.js";
import { ServerFrameSchema, type ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import { ProfileSchema } from "../gen/cardroom/v1/profile_pb.js";
import { Refusal } from "../base/refusal.js";
import { Store } from "../base/store.js";
import { Friends } from "./friends.js";

const listOf = (playerId: string) =>
  create(ListFriendsResponseSchema, { friends: [{ player: { playerId } }] });

function setUp() {
  const listFriends = vi.fn(() => Promise.resolve(listOf("bob")));
  const unserved = createRouterTransport(() => undefined);
  const profile = new Store(create(ProfileSchema, { playerId: "ann" }));
  const listeners = new Set<(event: ServerFrame["event"]) => void>();
  const friends = new Friends(
    { ...createClient(FriendService, unserved), listFriends },
    {
      leaderboard: { listAmong: vi.fn() },
      session: { profile },
      stream: {
        listen: (listener) => {
          listeners.add(listener);
          return () => listeners.delete(listener);
        },
      },
    },
  );
  const hear = (name: "friendsChanged" | "catchUp") => {
    const { event } = create(ServerFrameSchema, { event: { case: name, value: {} } });
    for (const listener of listeners) listener(event);
  };
  const shownId = () => friends.list.get()?.friends[0]?.player?.playerId;
  return { friends, listFriends, profile, hear, shownId };
}

afterEach(() => vi.useRealTimers());

test("news is read only for a follower, and a burst of it costs one more read", async () => {
  const { friends, listFriends, hear, shownId } = setUp();
  hear("catchUp");
  expect(listFriends).not.toHaveBeenCalled();
  friends.follow();
  listFriends.mockResolvedValue(listOf("cat"));
  for (let count = 0; count < 5; count++) hear("friendsChanged");
  await vi.waitFor(() => expect(shownId()).toBe("cat"));
  expect(listFriends).toHaveBeenCalledTimes(2);
});

test("a read that fails for a while is tried again", async () => {
  vi.useFakeTimers();
  const { friends, listFriends, shownId } = setUp();
  listFriends.mockRejectedValueOnce(new Refusal("UNAVAILABLE", "Down.", {}, 500));
  friends.follow();
  await vi.advanceTimersByTimeAsync(0);
  expect(friends.error.get()?.reason).toBe("UNAVAILABLE");
  await vi.runAllTimersAsync();
  expect([shownId(), friends.error.get()]).toEqual(["bob", undefined]);
});

test("another account is never shown the previous one's friends", async () => {
  const { friends, listFriends, profile, shownId } = setUp();
  const shown: unknown[] = [];
  friends.list.subscribe(() => shown.push(shownId()));
  friends.follow();
  listFriends.mockResolvedValue(listOf("eve"));
  profile.set(create(ProfileSchema, { playerId: "dan" }));
  await vi.waitFor(() => expect(shown).toEqual(["eve"]));
});
