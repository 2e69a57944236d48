import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Store } from "../base/store.js";
import { ServerFrameSchema, type ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import {
  EntryStatus,
  TournamentEntrySchema,
  TournamentSchema,
  TournamentStatus,
  type TournamentEntry,
} from "../gen/cardroom/v1/tournament_pb.js";
import type { PlayStream } from "../play/stream.js";
import { Entries } from "./entries.js";
import { TournamentFeed } from "./feed.js";
import { levelLeftMs, TournamentWatch, type TournamentContext } from "./watch.js";

type Event = MessageInitShape<typeof ServerFrameSchema>["event"];

const seated = (tableId: string, revision: bigint, status = EntryStatus.PLAYING) =>
  create(TournamentEntrySchema, { tournamentId: "cup", status, tableId, revision });

/** A room that sends only the news that it is told to. */
class Room {
  entry?: TournamentEntry = seated("a", 1n);
  tournament = create(TournamentSchema, { id: "cup", revision: 1n, entrantCount: 2000 });
  reads = 0;
  followed: unknown[] = [];
  readonly #listeners = new Set<(event: ServerFrame["event"]) => void>();
  readonly #stream = {
    status: new Store({ state: "open" }),
    listen: (listener: (event: ServerFrame["event"]) => void) => this.#listeners.add(listener),
    sendFrame: ({ frame }: { frame: { value: { tournamentIds: string[] } } }) =>
      this.followed.push(frame.value.tournamentIds),
  } as unknown as PlayStream;

  readonly tournaments = {
    listMyEntries: () => {
      this.reads++;
      const isListed = this.entry?.status === EntryStatus.PLAYING;
      return { listings: isListed ? [{ entry: this.entry }] : [] };
    },
    getTournament: () => {
      this.reads++;
      return { tournament: this.tournament, entry: this.entry };
    },
  } as unknown as TournamentContext["tournaments"];

  readonly entries = new Entries(this.tournaments, this.#stream);
  readonly tournamentFeed = new TournamentFeed(this.#stream);

  get known() {
    return this.entries.all.get().get("cup");
  }

  async send(event: Event) {
    for (const listener of this.#listeners) listener(create(ServerFrameSchema, { event }).event);
    await vi.advanceTimersByTimeAsync(0);
  }
}

let room: Room;
beforeEach(async () => {
  vi.useFakeTimers();
  room = new Room();
  await room.entries.start();
  room.reads = 0;
});
afterEach(() => void vi.useRealTimers());

test("news that comes late does not send a player back to their last table", async () => {
  await room.send({ case: "tournamentEntry", value: seated("c", 3n) });
  await room.send({ case: "tournamentEntry", value: seated("b", 2n) });
  expect(room.known?.tableId).toBe("c");
});

test("a player whose news of a move is lost asks until they have a chair again", async () => {
  await room.send({ case: "update", value: { tableId: "a", you: {} } });
  await room.send({ case: "update", value: { tableId: "only watched" } });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(room.reads).toBe(0);

  await room.send({ case: "update", value: { tableId: "a" } });
  await vi.advanceTimersByTimeAsync(4000);
  room.entry = seated("b", 2n);
  await vi.advanceTimersByTimeAsync(60_000);
  expect([room.known?.tableId, room.reads]).toEqual(["b", 2]);
});

test.each([
  ["ended", seated("", 2n, EntryStatus.PLACED), EntryStatus.PLACED],
  ["was withdrawn", undefined, EntryStatus.REFUNDED],
])("an entry that %s during a break is found out", async (_name, entry, status) => {
  room.entry = entry;
  await room.send({ case: "catchUp", value: {} });
  expect(room.known?.status).toBe(status);
});

test("followers share the stream's choice, which is made again after a reconnect", async () => {
  const stop = room.tournamentFeed.follow(["a"], () => undefined);
  room.tournamentFeed.follow(["b"], () => undefined);
  stop();
  await room.send({ case: "welcome", value: {} });
  expect(room.followed).toEqual([["a"], ["b", "a"], ["b"], ["b"]]);
});

test("a large tournament's changes show at once, but are read again only now and then", async () => {
  const watch = new TournamentWatch("cup", room);
  await vi.advanceTimersByTimeAsync(0);
  for (let revision = 2n; revision <= 21n; revision++) {
    await room.send({ case: "tournament", value: { ...room.tournament, revision } });
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect([watch.tournament.get()?.revision, room.reads]).toEqual([21n, 2]);
});

test.each([
  [TournamentStatus.RUNNING, 4000, 2000],
  [TournamentStatus.RUNNING, 9000, 0],
  [TournamentStatus.PAUSED, 4000, 5000],
])("a level's clock runs only while the tournament does", (status, nowMs, leftMs) => {
  const tournament = create(TournamentSchema, { status, asOfMs: 1000n, levelLeftMs: 5000n });
  expect(levelLeftMs(tournament, nowMs)).toBe(leftMs);
});
