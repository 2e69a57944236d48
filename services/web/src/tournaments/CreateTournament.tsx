import type { MessageInitShape } from "@bufbuild/protobuf";
import { NativeSelect, Switch, Text, TextInput } from "@mantine/core";
import type { GameInfo } from "@proto/lobby_pb";
import type { TournamentTermsSchema } from "@proto/tournament_pb";
import { useState } from "react";
import { withRequestKey } from "cardroom-sdk";
import { hostedGames, useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { Choice } from "../lobby/Choice";
import { HouseRules, PresetChoice } from "../lobby/CreateTable";
import { messages as lobbyMessages } from "../lobby/messages";
import { Form } from "../pages/parts/Form";
import { useClient, useStore } from "../ui/client";
import { navigate } from "../ui/routes";
import { messages } from "./messages";

const LONGEST_NAME = 60;
const MOST_ENTRANTS = 100;
const MOST_FEE_CHIPS = 1_000_000;
const USUAL_WAIT_MS = 15 * 60_000;
const LONGEST_WAIT_MS = 7 * 24 * 3_600_000;
const LEVEL_MINUTES = [1, 3, 5, 10];
const ROUND_COUNTS = [1, 2, 3, 5];
const HAND_COUNTS = [1, 3, 5, 10];
const [WHEN_FULL, AT_TIME] = [0, 1];

/** As a `datetime-local` field writes it. */
function localTime(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function Settings({ info }: { info: GameInfo }) {
  const t = useMessages(messages);
  const lobby = useMessages(lobbyMessages);
  const { tournaments, stream } = useClient();
  const isKnockout = info.stakes.some(({ stack }) => stack);
  const nowMs = stream.serverTimeMs();
  const [name, setName] = useState("");
  const [fee, setFee] = useState("0");
  const [entrants, setEntrants] = useState(String(info.usualChairCount));
  const [start, setStart] = useState(WHEN_FULL);
  const [startTime, setStartTime] = useState(localTime(nowMs + USUAL_WAIT_MS));
  const [levelMinutes, setLevelMinutes] = useState(3);
  const [roundCount, setRoundCount] = useState(3);
  const [handsPerRound, setHandsPerRound] = useState(3);
  const [turnSeconds, setTurnSeconds] = useState(info.defaultTurnSeconds);
  const [fillWithBots, setFillWithBots] = useState(false);
  const [options, setOptions] = useState<Record<string, string>>({});
  // Bots fill one table.
  const maxEntrants = fillWithBots ? info.usualChairCount : entrants;

  const create = async () => {
    const terms: MessageInitShape<typeof TournamentTermsSchema> = {
      name: name.trim(),
      game: info.id,
      options,
      turnSeconds,
      feeCents: fillWithBots ? 0n : BigInt(Math.round(Number(fee) * 100)),
      maxEntrants: Number(maxEntrants),
      startsAtMs: start === AT_TIME ? BigInt(new Date(startTime).getTime()) : 0n,
      fillWithBots,
      format: isKnockout
        ? { case: "knockout", value: { levelSeconds: levelMinutes * 60 } }
        : { case: "rounds", value: { roundCount, handsPerRound } },
    };
    const subject = JSON.stringify(terms, (_, it: unknown) =>
      typeof it === "bigint" ? `${it}` : it,
    );
    const { tournament } = await withRequestKey(subject, (idempotencyKey) =>
      tournaments.createTournament({ idempotencyKey, terms }),
    );
    if (tournament) navigate("tournaments", tournament.id);
  };

  return (
    <Form action={lobby.create} onSubmit={create}>
      <div className="create">
        <TextInput
          className="create-wide"
          label={t.name}
          maxLength={LONGEST_NAME}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <TextInput
          type="number"
          label={t.feeInChips}
          min={0}
          max={MOST_FEE_CHIPS}
          disabled={fillWithBots}
          value={fillWithBots ? "0" : fee}
          onChange={(event) => setFee(event.target.value)}
        />
        <TextInput
          type="number"
          label={t.mostEntrants}
          required
          withAsterisk={false}
          min={2}
          max={MOST_ENTRANTS}
          disabled={fillWithBots}
          value={maxEntrants}
          onChange={(event) => setEntrants(event.target.value)}
        />
        <Choice
          label={t.start}
          values={[WHEN_FULL, AT_TIME]}
          value={start}
          name={(each) => (each === AT_TIME ? t.atTime : fillWithBots ? t.atOnce : t.whenFull)}
          onChange={setStart}
        />
        {start === AT_TIME && (
          <TextInput
            type="datetime-local"
            label={t.startTime}
            required
            withAsterisk={false}
            min={localTime(nowMs + 60_000)}
            max={localTime(nowMs + LONGEST_WAIT_MS)}
            value={startTime}
            onChange={(event) => setStartTime(event.target.value)}
          />
        )}
        <Choice
          label={lobby.turnTime}
          values={info.turnSeconds}
          value={turnSeconds}
          name={lobby.seconds}
          onChange={setTurnSeconds}
        />
        {isKnockout ? (
          <Choice
            label={t.levelLength}
            values={LEVEL_MINUTES}
            value={levelMinutes}
            name={t.minutes}
            onChange={setLevelMinutes}
          />
        ) : (
          <>
            <Choice
              label={t.rounds}
              values={ROUND_COUNTS}
              value={roundCount}
              onChange={setRoundCount}
            />
            <Choice
              label={t.handsPerRound}
              values={HAND_COUNTS}
              value={handsPerRound}
              onChange={setHandsPerRound}
            />
          </>
        )}
        <Switch
          className="create-wide"
          label={t.fillWithBots}
          description={t.botsNote}
          checked={fillWithBots}
          onChange={(event) => setFillWithBots(event.target.checked)}
        />
        {info.options.length > 0 && <h3 className="create-wide">{lobby.houseRules}</h3>}
        <PresetChoice info={info} chosen={options} onChange={setOptions} />
        <HouseRules info={info} chosen={options} onChange={setOptions} />
      </div>
    </Form>
  );
}

/** The form for a private tournament. The game decides its format. */
export function CreateTournament() {
  const t = useMessages(messages);
  const lobby = useMessages(lobbyMessages);
  const gameName = useGameName();
  const games = useStore(hostedGames);
  const [game, setGame] = useState("");
  const info = games.find(({ id }) => id === game) ?? games[0];
  return (
    <>
      <Text size="sm" mb="sm" className="muted">
        {t.createNote}
      </Text>
      <NativeSelect
        label={lobby.game}
        mb="sm"
        data={games.map(({ id }) => ({ value: id, label: gameName(id) }))}
        value={info?.id}
        onChange={(event) => setGame(event.target.value)}
      />
      {info && <Settings key={info.id} info={info} />}
    </>
  );
}
