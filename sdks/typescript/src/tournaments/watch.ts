import type { Client as Stub } from "@connectrpc/connect";
import { Refusal } from "../base/refusal.js";
import { Store } from "../base/store.js";
import {
  TournamentStatus,
  type Tournament,
  type TournamentEntry,
  type TournamentService,
} from "../gen/cardroom/v1/tournament_pb.js";
import type { Entries } from "./entries.js";
import type { TournamentFeed } from "./feed.js";

const STANDINGS_PAGE_SIZE = 50;
const LEAST_READ_GAP_MS = 500;
// So that all of a large tournament's entrants together read it only 100 times a second.
const READ_GAP_MS_PER_ENTRANT = 10;

export interface TournamentContext {
  tournaments: Stub<typeof TournamentService>;
  tournamentFeed: TournamentFeed;
  entries: Entries;
}

export interface Standings {
  entries: TournamentEntry[];
  hasMore: boolean;
}

export function hasEnded({ status }: Tournament): boolean {
  return status === TournamentStatus.FINISHED || status === TournamentStatus.CANCELLED;
}

/** How long the present level lasts yet. Undefined in the last level, and in Rounds. */
export function levelLeftMs(tournament: Tournament, serverTimeMs: number): number | undefined {
  const { levelLeftMs: leftMs, asOfMs, status } = tournament;
  if (leftMs === undefined) return undefined;
  const passedMs = status === TournamentStatus.RUNNING ? serverTimeMs - Number(asOfMs) : 0;
  return Math.max(0, Number(leftMs) - Math.max(0, passedMs));
}

/** One tournament, with the player's entry and the standings, kept current across reconnects. */
export class TournamentWatch {
  /** Absent until it has been read. */
  readonly tournament = new Store<Tournament | undefined>(undefined);
  /** The player's own, with their present place. Absent if they have not entered. */
  readonly entry = new Store<TournamentEntry | undefined>(undefined);
  /** Absent until `showStandings` has been called, and answered. */
  readonly standings = new Store<Standings | undefined>(undefined);
  /** Why the last read failed, if it did. */
  readonly error = new Store<Refusal | undefined>(undefined);
  readonly #stops: (() => void)[];
  #pageCount = 0;
  #lastRead = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(
    readonly tournamentId: string,
    private readonly context: TournamentContext,
  ) {
    const { tournamentFeed, entries } = context;
    let own = entries.all.get().get(tournamentId);
    this.#stops = [
      tournamentFeed.follow([tournamentId], (changed) => {
        this.#note(changed);
        this.#readSoon();
      }),
      entries.all.subscribe(() => {
        const before = own;
        own = entries.all.get().get(tournamentId);
        // The player's own fate can't wait for the next paced read.
        if (own?.status !== before?.status) void this.refresh();
      }),
    ];
    void entries.start();
    void this.refresh();
  }

  /** Keeps this many pages of the standings current, 50 entrants to a page. 0 stops that. */
  showStandings(pageCount: number): Promise<void> {
    this.#pageCount = pageCount;
    return pageCount > 0 ? this.refresh() : Promise.resolve();
  }

  /** Reads everything now. It never throws: see `error`. */
  refresh(): Promise<void> {
    // One at a time, so that an older answer can't replace a newer.
    return (this.#lastRead = this.#lastRead.then(() => this.#read()));
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  #note(tournament: Tournament | undefined): void {
    const known = this.tournament.get()?.revision ?? 0n;
    if (tournament && tournament.revision >= known) this.tournament.set(tournament);
  }

  #readSoon(): void {
    const entrantCount = this.tournament.get()?.entrantCount ?? 0;
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        void this.refresh();
      },
      Math.max(LEAST_READ_GAP_MS, entrantCount * READ_GAP_MS_PER_ENTRANT),
    );
  }

  async #read(): Promise<void> {
    if (this.#closed) return;
    const { tournaments, entries } = this.context;
    try {
      const { tournament, entry } = await tournaments.getTournament({
        tournamentId: this.tournamentId,
      });
      this.entry.set(entry);
      this.#note(tournament);
      if (entry) entries.note(entry);
      if (this.#pageCount > 0) this.standings.set(await this.#readStandings());
      this.error.set(undefined);
    } catch (error) {
      const refusal = Refusal.from(error);
      this.error.set(refusal);
      if (refusal.retryable && !this.#closed) this.#readSoon();
    }
  }

  async #readStandings(): Promise<Standings> {
    const asked = { tournamentId: this.tournamentId, pageSize: STANDINGS_PAGE_SIZE, pageToken: "" };
    // A player who drops while the pages load would be listed twice.
    const byPlayer = new Map<string | undefined, TournamentEntry>();
    let pagesLeft = this.#pageCount;
    do {
      const page = await this.context.tournaments.listStandings({ ...asked });
      for (const entry of page.entries) byPlayer.set(entry.player?.playerId, entry);
      asked.pageToken = page.nextPageToken;
    } while (asked.pageToken && --pagesLeft > 0);
    return { entries: [...byPlayer.values()], hasMore: asked.pageToken !== "" };
  }
}
