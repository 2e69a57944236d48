import { create } from "@bufbuild/protobuf";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  InboxChangeSchema,
  InboxMessageSchema,
  ListInboxResponseSchema,
  MarkReadResponseSchema,
  type InboxMessage,
} from "../gen/cardroom/v1/inbox_pb.js";
import { CatchUpSchema, type ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import { Store } from "../base/store.js";
import type { StreamStatus } from "./stream.js";
import { Inbox } from "./inbox.js";

const message = (id: string, lastsMs = 0) =>
  create(InboxMessageSchema, { id, expiresAtMs: BigInt(lastsMs && Date.now() + lastsMs) });

/** Its server gives one message to a page, a second after it is asked. */
function room() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const server = { stored: [] as InboxMessage[], isDown: false };
  const status = new Store<StreamStatus>({ state: "open" });
  let hear: (event: ServerFrame["event"]) => void = () => {};
  const inbox = new Inbox(
    {
      async listInbox({ pageToken }) {
        const [stored, at] = [server.stored, Number(pageToken)];
        await new Promise((resolve) => setTimeout(resolve, 1000));
        if (server.isDown) throw new Error("down");
        const nextPageToken = at + 1 < stored.length ? String(at + 1) : "";
        const messages = stored.slice(at, at + 1);
        return create(ListInboxResponseSchema, { messages, nextPageToken });
      },
      markRead: () => Promise.resolve(create(MarkReadResponseSchema)),
    },
    { status, serverTimeMs: Date.now, listen: (listener) => ((hear = listener), () => {}) },
  );
  return {
    server,
    status,
    inbox,
    ids: () => inbox.unread.get().map(({ id }) => id),
    catchUp: () => hear({ case: "catchUp", value: create(CatchUpSchema) }),
    push: (added: InboxMessage[], ...removedIds: string[]) =>
      hear({ case: "inbox", value: create(InboxChangeSchema, { added, removedIds }) }),
  };
}

test("what is pushed during a read is not undone by its answer", async () => {
  const { server, inbox, ids, catchUp, push } = room();
  server.stored = [message("c"), message("b"), message("a")];
  catchUp();
  push([message("c"), message("d"), message("e")], "b");
  await vi.advanceTimersByTimeAsync(3000);
  expect(ids()).toEqual(["e", "d", "c", "a"]);
  await inbox.markRead("d");
  expect(ids()).toEqual(["e", "c", "a"]);
});

test("a failed read is tried again", async () => {
  const { server, ids, catchUp } = room();
  Object.assign(server, { stored: [message("a")], isDown: true });
  catchUp();
  await vi.advanceTimersByTimeAsync(1000);
  server.isDown = false;
  await vi.advanceTimersByTimeAsync(6000);
  expect(ids()).toEqual(["a"]);
});

test("a read for the previous account shows nothing", async () => {
  const { server, inbox, ids, catchUp } = room();
  server.stored = [message("a")];
  catchUp();
  inbox.forget();
  await vi.advanceTimersByTimeAsync(1000);
  expect(ids()).toEqual([]);
});

test("a message goes when it expires, and a stopped client keeps no timer", () => {
  const { status, ids, push } = room();
  push([message("brief", 500), message("long", 40 * 86_400_000), message("lasting")]);
  vi.advanceTimersByTime(500);
  expect(ids()).toEqual(["lasting", "long"]);
  status.set({ state: "stopped" });
  expect(vi.getTimerCount()).toBe(0);
});
