import { ActionIcon, Button, Loader, Modal, NativeSelect, Switch, TextInput } from "@mantine/core";
import type { GameInfo } from "@proto/lobby_pb";
import { ArrowRight, Plus } from "lucide-react";
import { useState, type FormEvent } from "react";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { useRefusalText } from "../i18n/refusals";
import { limitsGuests, useSignInOptions } from "../sign-in/options";
import { useStore } from "../ui/client";
import { messages as appMessages } from "../ui/messages";
import { acceptParties, peopleOnly, quickStakeCents } from "../ui/preferences";
import { navigate } from "../ui/routes";
import { useQuery } from "../ui/use-query";
import { Choice } from "./Choice";
import { CreateTable } from "./CreateTable";
import { DailyReward } from "./DailyReward";
import "./lobby.css";
import { GameTile } from "./GameTile";
import { JoinDialog } from "./JoinDialog";
import { messages } from "./messages";
import { TableRow } from "./TableRow";
import { useMyTables, useOpenTables } from "./tables";

function QuickPlayTerms({ games }: { games: GameInfo[] }) {
  const t = useMessages(messages);
  const all = games
    .flatMap(({ queues }) => queues)
    .flatMap(({ stakes }) => stakes.map(({ stakeCents }) => Number(stakeCents)));
  const stakes = [...new Set(all)].filter(Boolean).sort((a, b) => a - b);
  const wanted = useStore(quickStakeCents);
  return (
    <div className="lobby-terms">
      <Choice
        label={t.stake}
        values={stakes}
        value={stakes.includes(wanted) ? wanted : (stakes[0] ?? 0)}
        name={chips}
        onChange={quickStakeCents.set}
      />
      <Switch
        label={t.peopleOnly}
        checked={useStore(peopleOnly)}
        onChange={(event) => peopleOnly.set(event.target.checked)}
      />
      <Switch
        label={t.acceptParties}
        checked={useStore(acceptParties)}
        onChange={(event) => acceptParties.set(event.target.checked)}
      />
    </div>
  );
}

function MyTables({ games }: { games: GameInfo[] }) {
  const t = useMessages(messages);
  // A tournament's table has its own banner.
  const tables = useMyTables().filter(({ tournamentId }) => !tournamentId);
  if (!tables.length) return null;
  return (
    <section className="lobby-mine" aria-label={t.yourTables}>
      <h2>{t.yourTables}</h2>
      <ul className="lobby-tables">
        {tables.map((table) => (
          <TableRow key={table.id} table={table} games={games} />
        ))}
      </ul>
    </section>
  );
}

function CodeForm() {
  const t = useMessages(messages);
  const [typed, setTyped] = useState("");
  const join = (event: FormEvent) => {
    event.preventDefault();
    // A whole link may be pasted.
    const code = typed.split("/").at(-1)?.trim();
    if (code) navigate("join", code);
  };
  return (
    <form onSubmit={join}>
      <TextInput
        radius="xl"
        aria-label={t.code}
        placeholder={t.code}
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        rightSection={
          <ActionIcon type="submit" variant="light" radius="xl" aria-label={t.join}>
            <ArrowRight size={16} />
          </ActionIcon>
        }
      />
    </form>
  );
}

function OpenTables({ games }: { games: GameInfo[] }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const refusalText = useRefusalText();
  const [game, setGame] = useState("");
  const [creating, setCreating] = useState(false);
  const ids = games.map(({ id }) => id);
  const { tables, hasMore, showMore, error } = useOpenTables(game, ids);
  return (
    <section aria-label={t.openTables}>
      <header className="lobby-tools">
        <h2>{t.openTables}</h2>
        <NativeSelect
          radius="xl"
          aria-label={t.game}
          data={[
            { value: "", label: t.allGames },
            ...ids.map((id) => ({ value: id, label: gameName(id) })),
          ]}
          value={game}
          onChange={(event) => setGame(event.target.value)}
        />
        <CodeForm />
        <Button
          radius="xl"
          variant="light"
          leftSection={<Plus size={16} />}
          onClick={() => setCreating(true)}
        >
          {t.createTable}
        </Button>
      </header>
      <ul className="lobby-tables">
        {tables?.map((table) => (
          <TableRow key={table.id} table={table} games={games} />
        ))}
        {tables?.length === 0 && !hasMore && (
          <li className="lobby-empty">{game ? t.noTablesOf(gameName(game)) : t.noTables}</li>
        )}
        {error && <li className="lobby-empty">{refusalText(error)}</li>}
      </ul>
      {hasMore && (
        <Button className="lobby-more" variant="default" radius="xl" onClick={showMore}>
          {t.moreTables}
        </Button>
      )}
      <Modal opened={creating} onClose={() => setCreating(false)} title={t.createTable} size="lg">
        <CreateTable games={games} />
      </Modal>
    </section>
  );
}

export function Lobby() {
  const t = useMessages(messages);
  const { tryAgain } = useMessages(appMessages);
  const needsSignUp = limitsGuests(useSignInOptions());
  const refusalText = useRefusalText();
  const { data, error, reload } = useQuery("games", ({ lobby }) => lobby.listGames({}));
  if (error) {
    return (
      <div className="notice">
        <p role="alert">{refusalText(error)}</p>
        <Button onClick={reload}>{tryAgain}</Button>
      </div>
    );
  }
  if (!data) return <Loader type="dots" mx="auto" mt={120} />;
  const { games } = data;
  return (
    <div className="lobby">
      <MyTables games={games} />
      <header className="lobby-head">
        <div>
          <h1>{t.title}</h1>
          <p>{needsSignUp ? t.membersSubtitle : t.subtitle}</p>
        </div>
        <QuickPlayTerms games={games} />
      </header>
      <div className="tiles">
        {games.map((info) => (
          <GameTile key={info.id} info={info} />
        ))}
      </div>
      <DailyReward />
      <OpenTables games={games} />
      <JoinDialog />
    </div>
  );
}
