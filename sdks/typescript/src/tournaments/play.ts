import { Refusal } from "../base/refusal.js";
import { until } from "../base/store.js";
import type { TournamentEntry } from "../gen/cardroom/v1/tournament_pb.js";
import type { PlayStream } from "../play/stream.js";
import { isAbsent, type TableState } from "../play/table-state.js";
import type { MoveInit, TableWatch } from "../play/table-watch.js";
import { isStillIn } from "./entries.js";
import type { TournamentContext } from "./watch.js";

// The news of a move can overtake the last table's updates, which get this long to arrive.
const PARTING_MS = 1000;
const TABLE_IS_OVER = ["TABLE_CLOSED", "TABLE_NOT_FOUND", "CANCELLED"];

type Choice = MoveInit | string;
export type ChooseMove = (state: TableState, table: TableWatch) => Choice | Promise<Choice>;

export interface PlayTournamentOptions {
  /** Hears of each table at which the player is seated. It is closed when they are moved on. */
  onTable?: (table: TableWatch) => void;
}

interface PlayContext extends TournamentContext {
  stream: PlayStream;
  watch: (tableId: string) => TableWatch;
}

/** Answers each decision at table after table, until the player is out or the tournament ends. */
export async function playTournament(
  context: PlayContext,
  tournamentId: string,
  choose: ChooseMove,
  { onTable }: PlayTournamentOptions,
): Promise<TournamentEntry> {
  const { tournaments, entries } = context;
  const read = async () => (await tournaments.getTournament({ tournamentId })).entry;
  void entries.start();
  let entry = await read();
  if (!entry) throw new Refusal("NOT_ENTERED", "You have not entered this tournament.");
  entries.note(entry);
  while (isStillIn(entry)) {
    const table: TableWatch | undefined = entry.tableId ? context.watch(entry.tableId) : undefined;
    const moved = nextSeating(context, entry);
    try {
      if (table) onTable?.(table);
      entry = await (table
        ? Promise.race([moved, playAt(table, choose).then(() => moved)])
        : moved);
      if (table) await lastUpdates(table);
    } finally {
      table?.close();
    }
  }
  return (await read()) ?? entry;
}

function nextSeating({ entries, stream }: PlayContext, before: TournamentEntry) {
  return until([entries.all, stream.status], () => {
    const { state, cause } = stream.status.get();
    if (state === "stopped" && cause) throw cause;
    const now = entries.all.get().get(before.tournamentId);
    return now && (now.status !== before.status || now.tableId !== before.tableId) && now;
  });
}

async function playAt(table: TableWatch, choose: ChooseMove): Promise<void> {
  let wasAbsent = false;
  table.state.subscribe(() => {
    const absent = isAbsent(table.state.get());
    // It fails only if the player has left the table since.
    if (absent && !wasAbsent) table.comeBack().catch(() => undefined);
    wasAbsent = absent;
  });
  for (;;) {
    try {
      await table.until(({ you, table: { closed } }) => you && !closed);
      await table.playHand((state) => choose(state, table));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (TABLE_IS_OVER.includes(error.reason)) return;
      if (error.reason !== "NOT_SEATED") throw error;
    }
  }
}

async function lastUpdates(table: TableWatch): Promise<void> {
  const timer = setTimeout(() => table.close(), PARTING_MS);
  await table.until(({ you }) => !you).catch(() => undefined);
  clearTimeout(timer);
}
