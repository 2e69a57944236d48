/** The server API, as one key may call it. */

import { getOption, type DescMethod, type DescService } from "@bufbuild/protobuf";
import { createClient, type Client, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AccountsOperatorService } from "@operator/accounts_pb";
import { KeyService } from "@operator/keys_pb";
import { LeaderboardOperatorService } from "@operator/leaderboard_pb";
import { LedgerOperatorService } from "@operator/ledger_pb";
import { NoticeService } from "@operator/notices_pb";
import { scope } from "@operator/scopes_pb";
import { ShopService } from "@operator/shop_pb";
import { StatusService } from "@operator/status_pb";
import { TableOperatorService } from "@operator/table_pb";
import { TournamentOperatorService } from "@operator/tournament_pb";
import { keyedCalls, Refusal } from "cardroom-sdk";
import { createContext, useContext } from "react";

const DEADLINE_MS = 30_000;
/** For the calls that read all of a player's hands. */
export const PATIENTLY = { timeoutMs: 300_000 };

const METHODS = {
  ...AccountsOperatorService.method,
  ...LeaderboardOperatorService.method,
  ...LedgerOperatorService.method,
  ...NoticeService.method,
  ...ShopService.method,
  ...StatusService.method,
  ...TableOperatorService.method,
  ...TournamentOperatorService.method,
} satisfies Record<string, DescMethod>;

export type MethodName = keyof typeof METHODS;

export type Api = Awaited<ReturnType<typeof openApi>>;

const isBadKey = ({ reason }: Refusal) => ["WRONG_API_KEY", "API_KEY_REVOKED"].includes(reason);

/** `onBadKey` is told if the key stops working later, as when it is revoked. */
export async function openApi(key: string, onBadKey: (refusal: Refusal) => void) {
  const transport = keyedTransport(key, onBadKey);
  const client = <S extends DescService>(service: S): Client<S> => createClient(service, transport);
  const { key: own } = await client(KeyService).getOwnKey({});
  return {
    keyName: own?.name ?? "",
    /** The protos say which scope each method needs, so the page can't disagree with the server. */
    can: (method: MethodName) => own?.scopes.includes(getOption(METHODS[method], scope)) ?? false,
    /** A request that got no answer keeps its idempotency key, even across a reload. */
    once: keyedCalls(sessionStorage),
    accounts: client(AccountsOperatorService),
    leaderboard: client(LeaderboardOperatorService),
    ledger: client(LedgerOperatorService),
    notices: client(NoticeService),
    shop: client(ShopService),
    status: client(StatusService),
    tables: client(TableOperatorService),
    tournaments: client(TournamentOperatorService),
  };
}

/** Adds the key, and throws only `Refusal`. */
function keyedTransport(key: string, onBadKey: (refusal: Refusal) => void): Transport {
  // Relative, so that a proxy can serve the console under any path.
  const baseUrl = new URL(".", location.href).href;
  const plain = createConnectTransport({ baseUrl, defaultTimeoutMs: DEADLINE_MS });
  // A header can't hold every character that somebody may paste.
  const headers = { authorization: `Bearer ${encodeURI(key)}` };
  return {
    stream: (...args) => plain.stream(...args),
    async unary(method, signal, timeoutMs, _headers, input) {
      try {
        return await plain.unary(method, signal, timeoutMs, headers, input);
      } catch (error) {
        const refusal = Refusal.from(error);
        if (isBadKey(refusal)) onBadKey(refusal);
        throw refusal;
      }
    },
  };
}

export const ApiContext = createContext<Api | undefined>(undefined);

export function useApi(): Api {
  return useContext(ApiContext)!;
}
