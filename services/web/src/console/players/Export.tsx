import { toJson } from "@bufbuild/protobuf";
import { ExportPlayerResponseSchema } from "@operator/accounts_pb";
import { HandResultSchema } from "@proto/hand_pb";
import { TournamentListingSchema } from "@proto/tournament_pb";
import { Refusal } from "cardroom-sdk";
import { downloadJson } from "../../pages/parts/download";
import type { Api } from "../api/api";
import { Action } from "../parts/Action";
import type { Subject } from "./subject";

const PAGE_SIZE = 100;

export function Export({ playerId, name }: Subject) {
  return (
    <Action
      method="exportPlayer"
      label="Export"
      title={<>Export the account of {name}</>}
      run={async (api) => {
        const account = await accountOf(api, playerId);
        const hands = api.can("listPlayerHands") ? await handsOf(api, playerId) : undefined;
        const tournaments = await tournamentsOf(api, playerId);
        const fileName = `player-${playerId}.json`;
        downloadJson(fileName, JSON.stringify({ ...account, tournaments, hands }, null, 2));
        return `Saved as ${fileName}.${hands ? "" : " It lacks their hands, which this key can’t read."}`;
      }}
    >
      <p>
        The file has their account, statement, tournaments and hands. Send it only to its owner.
      </p>
    </Action>
  );
}

async function accountOf({ accounts }: Api, playerId: string) {
  const whole = await accounts.exportPlayer({ playerId });
  while (whole.nextPageToken) {
    const page = await accounts.exportPlayer({ playerId, pageToken: whole.nextPageToken });
    whole.statement.push(...page.statement);
    whole.nextPageToken = page.nextPageToken;
  }
  return toJson(ExportPlayerResponseSchema, whole) as object;
}

async function tournamentsOf({ tournaments }: Api, playerId: string) {
  const listings = [];
  let pageToken = "";
  do {
    const page = await tournaments.exportTournaments({ playerId, pageToken });
    listings.push(...page.listings.map((listing) => toJson(TournamentListingSchema, listing)));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return listings;
}

/** With no cards, since the operator's copy of a hand has those that others folded. */
async function handsOf({ tables }: Api, playerId: string) {
  const hands = [];
  let pageToken = "";
  do {
    const page = await tables.listPlayerHands({ playerId, pageToken, pageSize: PAGE_SIZE });
    if (page.unavailableGames.length) {
      throw Refusal.unavailable(`The hands of ${page.unavailableGames.join(", ")} can’t be read.`);
    }
    hands.push(...page.hands.map((hand) => toJson(HandResultSchema, hand)));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return hands;
}
