import { toJson } from "@bufbuild/protobuf";
import { AccountDataSchema } from "@proto/account_pb";
import { TournamentListingSchema } from "@proto/tournament_pb";
import { StatementLineSchema } from "@proto/wallet_pb";
import type { Client } from "cardroom-sdk";

const TOURNAMENTS_PATIENCE_MS = 3000;

async function allPages<T extends { nextPageToken: string }>(
  load: (pageToken: string) => Promise<T>,
): Promise<T[]> {
  const pages = [await load("")];
  for (let token; (token = pages.at(-1)?.nextPageToken);) pages.push(await load(token));
  return pages;
}

/** Nothing if their service is down, which must not hold up the rest. */
async function tournamentsOf(client: Client, playerId: string) {
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, TOURNAMENTS_PATIENCE_MS));
  const entries = await Promise.race([client.tournaments.listMyEntries({}), tooLate]);
  if (!entries) return undefined;
  const results = await allPages((pageToken) =>
    client.tournaments.listTournamentResults({ playerId, pageToken }),
  );
  return [...entries.listings, ...results.flatMap((page) => page.results)].map((listing) =>
    toJson(TournamentListingSchema, listing),
  );
}

/** All that the room keeps about the player, as JSON. */
export async function exportData(client: Client): Promise<string> {
  const pages = await allPages((pageToken) => client.account.exportAccount({ pageToken }));
  const history = await allPages((pageToken) => client.history.listHands({ pageToken }));
  const hands = history
    .flatMap((page) => page.hands)
    .map((hand): unknown => JSON.parse(hand.recordJson));
  const data = pages[0]?.data;
  const tournaments = await tournamentsOf(client, data?.account?.profile?.playerId ?? "");
  const lines = pages.flatMap((page) => page.statement);
  const statement = lines.map((line) => toJson(StatementLineSchema, line));
  if (!tournaments) data?.unavailable.push("tournaments");
  const account = data && toJson(AccountDataSchema, data);
  return JSON.stringify({ account, statement, hands, tournaments }, null, 1);
}
