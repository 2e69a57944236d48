import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ServerFrameSchema, type ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import { Store } from "../base/store.js";
import { Presence } from "./presence.js";
import type { StreamStatus } from "./stream.js";

function setUp() {
  let hear: (event: ServerFrame["event"]) => void = () => undefined;
  const choices: unknown[] = [];
  const status = new Store<StreamStatus>({ state: "open" });
  const presence = new Presence({
    status,
    sendFrame: ({ frame }) => choices.push(frame?.value),
    listen: (listener) => {
      hear = listener;
      return vi.fn();
    },
  });
  const update = (snapshot: boolean, online: Record<string, boolean>) => {
    const friends = Object.entries(online).map(([playerId, online]) => ({ playerId, online }));
    const event = { case: "presence", value: { snapshot, friends } } as const;
    hear(create(ServerFrameSchema, { event }).event);
  };
  const welcome = () =>
    hear(create(ServerFrameSchema, { event: { case: "welcome", value: {} } }).event);
  const ids = () => presence.online.get() && [...(presence.online.get()?.keys() ?? [])];
  return { presence, status, choices, update, welcome, ids };
}

test("changes apply to the last snapshot, and a new one replaces it", () => {
  const { presence, update, ids } = setUp();
  presence.follow();
  update(false, { early: true });
  expect(ids()).toBeUndefined();
  update(true, { ann: true, bob: true });
  update(false, { ann: false, cat: true });
  expect(ids()).toEqual(["bob", "cat"]);
  update(true, { dan: true });
  expect(ids()).toEqual(["dan"]);
});

test("it follows again after a reconnect, until the last follower stops", () => {
  const { presence, status, choices, update, welcome, ids } = setUp();
  const stops = [presence.follow(), presence.follow()];
  update(true, { ann: true });
  status.set({ state: "connecting" });
  expect(ids()).toBeUndefined();
  welcome();
  for (const stop of [...stops, ...stops]) stop();
  welcome();
  expect(choices).toEqual([{ enabled: true }, { enabled: true }, { enabled: false }]);
});
