import { toJson } from "@bufbuild/protobuf";
import { AccountDataSchema } from "@proto/account_pb";
import { GetPartyResponseSchema } from "@proto/party_pb";
import { TournamentListingSchema } from "@proto/tournament_pb";
import { StatementLineSchema } from "@proto/wallet_pb";
import type { Client } from "cardroom-sdk";

async function allPages<T extends { nextPageToken: string }>(
  load: (pageToken: string) => Promise<T>,
): Promise<T[]> {
  const pages = [await load("")];
  for (let token; (token = pages.at(-1)?.nextPageToken);) pages.push(await load(token));
  return pages;
}

/** All that the room keeps about the player, as JSON. */
export async function exportData(client: Client): Promise<string> {
  const pages = await allPages((pageToken) => client.account.exportAccount({ pageToken }));
  const history = await allPages((pageToken) => client.history.listHands({ pageToken }));
  const hands = history
    .flatMap((page) => page.hands)
    .map((hand): unknown => JSON.parse(hand.recordJson));
  const results = await allPages((pageToken) =>
    client.tournaments.listTournamentResults({ pageToken }),
  );
  const { listings } = await client.tournaments.listMyEntries({});
  const tournaments = [...listings, ...results.flatMap((page) => page.results)].map((listing) =>
    toJson(TournamentListingSchema, listing),
  );
  const data = pages[0]?.data;
  const lines = pages.flatMap((page) => page.statement);
  const statement = lines.map((line) => toJson(StatementLineSchema, line));
  const parties = toJson(GetPartyResponseSchema, await client.party.calls.getParty({}));
  return JSON.stringify(
    { account: data && toJson(AccountDataSchema, data), parties, statement, hands, tournaments },
    null,
    1,
  );
}
