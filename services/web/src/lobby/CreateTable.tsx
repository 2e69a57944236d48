import { Button, NativeSelect, Switch } from "@mantine/core";
import type { GameInfo } from "@proto/lobby_pb";
import { BotLevel, TableKind } from "@proto/table_pb";
import { useState, type FormEvent } from "react";
import { useGameName, useOptionWording } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { allowedStack } from "../table/stack/allowed";
import { StackField, useStackChoice } from "../table/stack/StackField";
import { useFunds } from "../table/stack/use-funds";
import { useClient } from "../ui/client";
import { navigate } from "../ui/routes";
import { toast, useAction } from "../ui/Toasts";
import { useQuery } from "../ui/use-query";
import { Choice } from "./Choice";
import { messages } from "./messages";
import { openTable } from "./open-table";

const KINDS = [TableKind.PRIVATE, TableKind.PUBLIC, TableKind.PRACTICE];
const FILL = -1;

interface HouseRulesProps {
  info: GameInfo;
  chosen: Record<string, string>;
  onChange: (options: Record<string, string>) => void;
}

/** Sets every house rule at once, and shows which preset they amount to. */
export function PresetChoice({ info, chosen, onChange }: HouseRulesProps) {
  const t = useMessages(messages);
  if (!info.presets.length) return null;
  const standard = { name: "standard", title: "", options: {} as Record<string, string> };
  const presets = [standard, ...info.presets];
  const current = presets.find(({ options }) =>
    info.options.every(
      ({ name, values }) => (chosen[name] ?? values[0]) === (options[name] ?? values[0]),
    ),
  );
  return (
    <NativeSelect
      className="create-wide"
      label={t.variant}
      data={[
        ...presets.map(({ name, title }) => ({
          value: name,
          label: t.variants.get(name) ?? title,
        })),
        ...(current ? [] : [{ value: "", label: t.custom }]),
      ]}
      value={current?.name ?? ""}
      onChange={(event) =>
        onChange(presets.find(({ name }) => name === event.target.value)?.options ?? chosen)
      }
    />
  );
}

export function HouseRules({ info, chosen, onChange }: HouseRulesProps) {
  const words = useOptionWording(info.id);
  const isFlag = (values: string[]) => values.includes("true");
  const flagsLast = info.options.toSorted(
    (a, b) => Number(isFlag(a.values)) - Number(isFlag(b.values)),
  );
  return flagsLast.map(({ name, values }) => {
    const value = chosen[name] ?? values[0];
    const set = (to: string) => onChange({ ...chosen, [name]: to });
    return isFlag(values) ? (
      <Switch
        key={name}
        className="create-wide"
        label={words.name(name)}
        checked={value === "true"}
        onChange={(event) => set(String(event.target.checked))}
      />
    ) : (
      <NativeSelect
        key={name}
        label={words.name(name)}
        data={values.map((each) => ({ value: each, label: words.value(name, each) }))}
        value={value}
        onChange={(event) => set(event.target.value)}
      />
    );
  });
}

function Settings({ info }: { info: GameInfo }) {
  const t = useMessages(messages);
  const client = useClient();
  const { busy, run } = useAction();
  const [kind, setKind] = useState(TableKind.PRIVATE);
  const [stakeCents, setStakeCents] = useState(Number(info.stakes[0]?.stakeCents ?? 0));
  const [chairCount, setChairCount] = useState(info.usualChairCount);
  const [turnSeconds, setTurnSeconds] = useState(info.defaultTurnSeconds);
  const [options, setOptions] = useState<Record<string, string>>({});
  const [wantedBots, setWantedBots] = useState(0);
  const [wantedLevel, setWantedLevel] = useState(BotLevel.MEDIUM);
  const [wantsHints, setWantsHints] = useState(false);
  const [wantsNoChips, setWantsNoChips] = useState(false);

  const practice = kind === TableKind.PRACTICE;
  const noChips = kind === TableKind.PRIVATE && wantsNoChips;
  const isFree = practice || noChips;
  const stake = info.stakes.find((each) => Number(each.stakeCents) === stakeCents);
  const botsAllowed = isFree || stake?.botsAllowed;
  const bots = botsAllowed ? Math.min(wantedBots, chairCount - 1) : 0;
  const levels = [...(practice ? [BotLevel.EASY] : []), BotLevel.MEDIUM, BotLevel.HARD];
  const botLevel = levels.includes(wantedLevel) ? wantedLevel : BotLevel.MEDIUM;
  // A game with bets in place of a stake is played against the house, and always has hints.
  const mayHaveHints = kind === TableKind.PRIVATE && stakeCents > 0;
  const config = {
    game: info.id,
    kind,
    stakeCents: BigInt(stakeCents),
    chairCount,
    turnSeconds,
    options,
    botLevel,
    hints: mayHaveHints && wantsHints,
    noChips,
  };
  const preview = useQuery(
    JSON.stringify([kind, noChips, stakeCents, chairCount, options]),
    ({ lobby }) => lobby.previewTable({ config }),
  );
  const stack = useStackChoice(allowedStack(stake, bots !== 0 && !isFree), useFunds(config));
  const neededCents = stack ? undefined : preview.data?.stake?.neededCents;

  const create = (event: FormEvent) => {
    event.preventDefault();
    run(async () => {
      const { table, earlier } = await openTable(client, "create", {
        config,
        stackCents: stack?.cents,
        botCount: Math.max(bots, 0),
        fillWithBots: bots === FILL,
      });
      if (earlier) toast(t.openedEarlier);
      if (table) navigate("table", table.id);
    });
  };

  return (
    <form className="create" onSubmit={create}>
      <div className="create-wide">
        <Choice
          label={t.kind}
          note={noChips ? undefined : t.kindNotes[kind]}
          values={KINDS}
          value={kind}
          name={(each) => t.kinds[each]}
          onChange={setKind}
        />
      </div>
      {kind === TableKind.PRIVATE && (
        <Switch
          className="create-wide"
          label={t.noChipsSwitch}
          description={t.noChipsNote}
          checked={wantsNoChips}
          onChange={(event) => setWantsNoChips(event.target.checked)}
        />
      )}
      <div className="create-wide">
        <Choice
          label={t.stake}
          values={info.stakes.map((each) => Number(each.stakeCents))}
          value={stakeCents}
          name={chips}
          onChange={setStakeCents}
        />
      </div>
      <Choice
        label={t.turnTime}
        values={info.turnSeconds}
        value={turnSeconds}
        name={t.seconds}
        onChange={setTurnSeconds}
      />
      <Choice
        label={t.chairs}
        values={info.chairCounts}
        value={chairCount}
        onChange={setChairCount}
      />
      {stack && <StackField className="create-wide" choice={stack} />}
      <NativeSelect
        label={t.bots}
        disabled={!botsAllowed}
        data={[
          { value: "0", label: botsAllowed ? t.noBots : t.botsBarred },
          ...Array.from({ length: chairCount - 1 }, (_, index) => String(index + 1)),
          { value: String(FILL), label: t.fillWithBots },
        ]}
        value={bots}
        onChange={(event) => setWantedBots(Number(event.target.value))}
      />
      {botsAllowed && (
        <Choice
          label={t.botLevel}
          values={levels}
          value={botLevel}
          name={(each) => t.botLevels[each]}
          onChange={setWantedLevel}
        />
      )}
      {mayHaveHints && (
        <Switch
          className="create-wide"
          label={t.hints}
          description={t.hintsNote}
          checked={wantsHints}
          onChange={(event) => setWantsHints(event.target.checked)}
        />
      )}
      {info.options.length > 0 && <h3 className="create-wide">{t.houseRules}</h3>}
      <PresetChoice info={info} chosen={options} onChange={setOptions} />
      <HouseRules info={info} chosen={options} onChange={setOptions} />
      <footer className="create-wide">
        <span className="muted">{neededCents && !isFree ? t.needed(chips(neededCents)) : ""}</span>
        <Button type="submit" size="md" radius="xl" loading={busy} disabled={!!stack?.problem}>
          {t.create}
        </Button>
      </footer>
    </form>
  );
}

/** The form for a new table, built from what the server says of its games. */
export function CreateTable({ games }: { games: GameInfo[] }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const [game, setGame] = useState(games[0]?.id);
  const info = games.find(({ id }) => id === game);
  return (
    <>
      <NativeSelect
        label={t.game}
        mb="sm"
        data={games.map(({ id }) => ({ value: id, label: gameName(id) }))}
        value={game}
        onChange={(event) => setGame(event.target.value)}
      />
      {info && <Settings key={game} info={info} />}
    </>
  );
}
