import type { TableConfig } from "@proto/table_pb";
import { usesDemoChips } from "cardroom-sdk";
import { useEffect } from "react";
import { useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { heldElsewhere } from "../../i18n/refusals";
import { useBalance, useClient } from "../../ui/client";
import { useQuery } from "../../ui/use-query";
import { messages } from "./messages";

export interface Funds {
  /** Undefined at a practice table, and while the balance is unknown. */
  availableCents?: bigint;
  /** With those at tables. */
  totalCents?: bigint;
  /** Says where the player's chips are. */
  text: string;
}

/** What the player can bring to a table. Give `tableId` if they already sit there. */
export function useFunds(config?: Pick<TableConfig, "kind" | "noChips">, tableId?: string): Funds {
  const t = useMessages(messages);
  const sayHeld = useMessages(heldElsewhere);
  const client = useClient();
  const balance = useBalance();
  useEffect(() => client.refreshBalance(), [client]);
  const { data: otherHolds } = useQuery(`${tableId} ${balance?.heldCents}`, async ({ wallet }) =>
    tableId ? (await wallet.listHolds({})).holds.filter((hold) => hold.tableId !== tableId) : [],
  );
  if (config && usesDemoChips(config)) return { text: t.demo };
  // A new guest's balance has no version until their first chips arrive.
  if (!balance?.version) return { text: "" };
  const { availableCents, heldCents } = balance;
  const elsewhereCents = tableId
    ? otherHolds?.reduce((sum, { cents }) => sum + cents, 0n)
    : heldCents;
  const held = elsewhereCents ? ` ${sayHeld(chips(elsewhereCents))}` : "";
  return {
    availableCents,
    totalCents: availableCents + heldCents,
    text: t.wallet(chips(availableCents)) + held,
  };
}
