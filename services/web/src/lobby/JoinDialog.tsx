import { Modal, Text } from "@mantine/core";
import { useEffect } from "react";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { joining, type Joining } from "../table/joining";
import { onReturn } from "../table/stack/amounts";
import { StackForm } from "../table/stack/StackForm";
import { useFunds } from "../table/stack/use-funds";
import { useClient, useStore } from "../ui/client";
import { navigate } from "../ui/routes";
import { messages } from "./messages";

const close = () => joining.set(undefined);

function JoinForm({ table, chair, allowed, leftWithCents }: Joining) {
  const t = useMessages(messages);
  const { lobby } = useClient();
  const funds = useFunds(table.config);
  const sit = async (stackCents: bigint) => {
    await lobby.joinTable({ tableId: table.id, chair, stackCents });
    close();
    navigate("table", table.id);
  };
  const range = onReturn(allowed, leftWithCents, funds.totalCents);
  return (
    <>
      {range.leastCents > allowed.leastCents && (
        <Text mb="sm">{t.bringBack(chips(leftWithCents))}</Text>
      )}
      <StackForm allowed={range} funds={funds} action={t.sitDown} onSubmit={sit} />
    </>
  );
}

/** Asks for the stack with which to join a table. A page that calls `join` must have one. */
export function JoinDialog() {
  const t = useMessages(messages);
  const gameName = useGameName();
  const asked = useStore(joining);
  // A join that an earlier page began is not this page's.
  useEffect(close, []);
  const config = asked?.table.config;
  const title = config && `${gameName(config.game)} · ${t.stakeOf(chips(config.stakeCents))}`;
  return (
    <Modal opened={asked !== undefined} onClose={close} title={title} size="sm">
      {asked && <JoinForm {...asked} />}
    </Modal>
  );
}
