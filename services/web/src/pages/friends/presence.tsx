import "./presence.css";
import { Button } from "@mantine/core";
import type { FriendPresence, FriendTable } from "@proto/presence_pb";
import { useEffect } from "react";
import { useGameName } from "../../catalog/catalog";
import { defineMessages, useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { join } from "../../table/joining";
import { hasChair } from "../../table/places";
import { useClient, useProfile, useStore } from "../../ui/client";
import { href, navigate } from "../../ui/routes";
import { useAction } from "../../ui/Toasts";

const messages = defineMessages(
  {
    offline: "Offline",
    online: "Online",
    playing: (game: string) => `Playing ${game}`,
    stakeOf: (chips: string) => `Stake ${chips}`,
    watch: "Watch",
    join: "Join",
  },
  {
    offline: "離線",
    online: "在線上",
    playing: (game) => `正在玩${game}`,
    stakeOf: (chips) => `底注 ${chips}`,
    watch: "觀戰",
    join: "加入",
  },
);

/** The friends who are online, by id, kept current while the component is shown. */
export function usePresence(): ReadonlyMap<string, FriendPresence> | undefined {
  const { presence } = useClient();
  useEffect(() => presence.follow(), [presence]);
  return useStore(presence.online);
}

/** Blank while it is not known, since "Offline" could be untrue. */
export function FriendStatus({ playerId }: { playerId: string }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const online = usePresence();
  if (!online) return <small>&nbsp;</small>;
  const presence = online.get(playerId);
  if (!presence) return <small>{t.offline}</small>;
  const { table } = presence;
  return (
    <small className="friend-online" data-playing={table && ""}>
      {table ? t.playing(gameName(table.game)) : t.online}
      {table?.stakeCents ? ` · ${t.stakeOf(chips(table.stakeCents))}` : ""}
    </small>
  );
}

/** The ways to a friend's table, if they sit at one. The page must have a `JoinDialog`. */
export function FriendTableButtons({ playerId }: { playerId: string }) {
  const t = useMessages(messages);
  const table = usePresence()?.get(playerId)?.table;
  if (!table) return null;
  return (
    <>
      <Button component="a" variant="default" href={href("table", table.id)}>
        {t.watch}
      </Button>
      {table.hasRoom && <JoinButton table={table} />}
    </>
  );
}

function JoinButton({ table: { id } }: { table: FriendTable }) {
  const t = useMessages(messages);
  const client = useClient();
  const { playerId } = useProfile();
  const { busy, run } = useAction();
  const go = async () => {
    const { table } = await client.lobby.getTable({ tableId: id });
    if (table && !hasChair(table, playerId)) await join(client, table);
    else navigate("table", id);
  };
  return (
    <Button variant="light" loading={busy} onClick={() => run(go)}>
      {t.join}
    </Button>
  );
}
