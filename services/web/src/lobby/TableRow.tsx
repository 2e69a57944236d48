import { Button } from "@mantine/core";
import type { Table } from "@proto/table_pb";
import { useClient, useProfile } from "../app/room";
import { href, navigate } from "../app/routes";
import { useAction } from "../app/Toasts";
import { Avatar } from "../art";
import { useLanguage, useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { terms } from "../i18n/terms";
import { nameOf } from "../table/names";
import { messages } from "./messages";
import { hasRoom } from "./tables";

export function TableRow({ table }: { table: Table }) {
  const t = useMessages(messages);
  const { game: gameName } = useMessages(terms);
  const language = useLanguage();
  const { lobby } = useClient();
  const { playerId } = useProfile();
  const { busy, run } = useAction();
  const { id, config, chairs } = table;
  if (!config) return null;
  const players = chairs.flatMap(({ player }) => player ?? []);
  const mine = chairs.some((chair) =>
    [chair.player?.playerId, chair.nextPlayer?.playerId].includes(playerId),
  );
  const facts = [
    t.kinds[config.kind],
    config.stakeCents ? t.stakeOf(chips(config.stakeCents)) : t.bets,
    t.seconds(config.turnSeconds),
  ];
  const join = async () => {
    await lobby.joinTable({ tableId: id });
    navigate("table", id);
  };
  return (
    <li className="lobby-table" data-game={config.game}>
      <div className="lobby-table-name">
        <b>{gameName(config.game)}</b>
        <small>{facts.join(" · ")}</small>
      </div>
      <div className="lobby-table-seats">
        {chairs.map(({ number, player }) => (
          <span key={number} title={player && nameOf(player, language)}>
            {player && <Avatar profile={player} />}
          </span>
        ))}
        <small>{t.seats(players.length, chairs.length)}</small>
      </div>
      <div className="lobby-table-actions">
        <Button
          component="a"
          radius="xl"
          variant={mine ? "filled" : "default"}
          href={href("table", id)}
        >
          {mine ? t.resume : t.watch}
        </Button>
        {!mine && (
          <Button
            radius="xl"
            variant="light"
            disabled={!hasRoom(table)}
            loading={busy}
            onClick={() => run(join)}
          >
            {t.join}
          </Button>
        )}
      </div>
    </li>
  );
}
