import { create } from "@bufbuild/protobuf";
import type { Client as Stub } from "@connectrpc/connect";
import { Refusal } from "../base/refusal.js";
import { Store } from "../base/store.js";
import type { ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import {
  EntryStatus,
  TournamentEntrySchema,
  type TournamentEntry,
  type TournamentService,
} from "../gen/cardroom/v1/tournament_pb.js";
import type { PlayStream } from "../play/stream.js";

// News can be lost, so a player who is left without a chair asks, well within a turn's time.
const ASK_AGAIN_MS = 3000;

/** The player has entered, and is neither placed nor refunded yet. */
export function isStillIn(entry: TournamentEntry | undefined): boolean {
  return entry?.status === EntryStatus.ENTERED || entry?.status === EntryStatus.PLAYING;
}

/** The player's own tournament entries, each of which names the table at which they sit. */
export class Entries {
  /** By the tournament's id. Only the status and the table are kept current. */
  readonly all = new Store<ReadonlyMap<string, TournamentEntry>>(new Map());
  /** The tables that have let the player go, though an entry may still name them. */
  readonly #leftTableIds = new Set<string>();
  #started?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tournaments: Stub<typeof TournamentService>,
    private readonly stream: Pick<PlayStream, "listen" | "status">,
  ) {}

  /** Keeps `all` current from now on. Resolves once it has been read, or could not be. */
  start(): Promise<void> {
    if (!this.#started) {
      this.stream.listen((event) => this.#onEvent(event));
      this.#started = this.#read();
    }
    return this.#started;
  }

  /** Takes in an entry from a call's response, unless a later copy is known. */
  note(entry: TournamentEntry): void {
    const known = this.all.get().get(entry.tournamentId);
    if (known && known.revision > entry.revision) return;
    if (known && known.tableId !== entry.tableId) this.#leftTableIds.delete(known.tableId);
    this.all.set(new Map(this.all.get()).set(entry.tournamentId, entry));
    this.#askIfChairless();
  }

  /** For when the device has moved to another account. */
  forget(): void {
    this.#leftTableIds.clear();
    this.all.set(new Map());
  }

  #onEvent(event: ServerFrame["event"]): void {
    if (event.case === "catchUp") void this.#read();
    if (event.case === "tournamentEntry") this.note(event.value);
    if (event.case === "watchEnded") this.#noteChair(event.value.tableId, false);
    if (event.case === "update") {
      const { tableId, you, table } = event.value;
      this.#noteChair(tableId, you !== undefined && !table?.closed);
    }
  }

  #noteChair(tableId: string, hasChair: boolean): void {
    if (hasChair) return void this.#leftTableIds.delete(tableId);
    if (![...this.all.get().values()].some((entry) => entry.tableId === tableId)) return;
    this.#leftTableIds.add(tableId);
    this.#askIfChairless();
  }

  #isChairless(): boolean {
    return [...this.all.get().values()].some(
      ({ status, tableId }) =>
        status === EntryStatus.PLAYING && (!tableId || this.#leftTableIds.has(tableId)),
    );
  }

  #askIfChairless(): void {
    if (this.#isChairless()) return this.#readSoon();
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #readSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // A stream that is down brings a "catchUp" when it is back.
      if (this.stream.status.get().state === "open") void this.#read();
    }, ASK_AGAIN_MS);
  }

  async #read(): Promise<void> {
    try {
      const unlisted = new Map(this.all.get());
      for (const { entry } of (await this.tournaments.listMyEntries({})).listings) {
        if (!entry) continue;
        unlisted.delete(entry.tournamentId);
        this.note(entry);
      }
      for (const { tournamentId } of [...unlisted.values()].filter(isStillIn)) {
        const { tournament, entry } = await this.tournaments.getTournament({ tournamentId });
        const gone = { tournamentId, status: EntryStatus.REFUNDED, revision: tournament?.revision };
        this.note(entry ?? create(TournamentEntrySchema, gone));
      }
    } catch (error) {
      const isEntrant = [...this.all.get().values()].some(isStillIn);
      if (isEntrant && Refusal.from(error).retryable) this.#readSoon();
    }
  }
}
