import { create, toJsonString } from "@bufbuild/protobuf";
import { TournamentTermsSchema } from "@proto/tournament_pb";
import { Refusal } from "cardroom-sdk";
import { useState } from "react";
import { readChips } from "../../table/stack/amounts";
import { useQuery } from "../api/queries";
import { Action } from "../parts/Action";
import { Check, Choice, TextField } from "../parts/Fields";
import { gameName } from "../parts/games";
import { Loaded } from "../parts/Page";
import { TournamentLink } from "../parts/Values";
import { TIME_ZONE } from "../parts/words";

type Field = (name: string) => string;

export function Schedule() {
  return (
    <Action
      method="scheduleTournament"
      label="Schedule"
      title="Schedule a tournament"
      run={async ({ tournaments, once }, field) => {
        const terms = termsFrom(field);
        const { tournament } = await once(toJsonString(TournamentTermsSchema, terms), (key) =>
          tournaments.scheduleTournament({ idempotencyKey: key, terms }),
        );
        return (
          <>
            <TournamentLink id={tournament?.id ?? ""}>
              <bdi>{tournament?.terms?.name}</bdi>
            </TournamentLink>{" "}
            is open for entries.
          </>
        );
      }}
    >
      <Fields />
    </Action>
  );
}

function Fields() {
  const query = useQuery("games", (api) => api.tournaments.listAllTournaments({ pageSize: 1 }));
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded query={query}>
      {({ knockoutGames, roundsGames }) => {
        const games = [...knockoutGames, ...roundsGames];
        const game = chosen ?? games[0] ?? "";
        return (
          <>
            <TextField label="Name" name="name" hint="Players see it." maxLength={60} required />
            <Choice
              label="Game"
              name="game"
              value={game}
              onChange={(event) => setChosen(event.target.value)}
              options={Object.fromEntries(games.map((id) => [gameName(id), id]))}
            />
            <TextField
              label="Start"
              name="start"
              type="datetime-local"
              hint={`In ${TIME_ZONE}. Without one it is a sit-and-go, which starts when it is full and then opens again.`}
            />
            <Count label="Repeat every (minutes)" name="repeat" hint="1440 is every day." />
            <TextField label="Entry fee" name="fee" inputMode="decimal" placeholder="0" />
            <TextField
              label="Added prize"
              name="added"
              inputMode="decimal"
              placeholder="0"
              hint="The house pays it, every time that the tournament is played."
            />
            <details>
              <summary>Size and structure, if not the usual</summary>
              <Count label="Least entrants" name="least" />
              <Count label="Most entrants" name="most" />
              <Count label="Seconds for a turn" name="turn" />
              <TextField
                label="House rules"
                name="options"
                hint="NAME=VALUE, with spaces between."
              />
              {knockoutGames.includes(game) ? (
                <>
                  <input type="hidden" name="format" value="knockout" />
                  <TextField label="Starting stack" name="stack" inputMode="decimal" />
                  <TextField label="Each level’s stake" name="stakes" hint="Such as 10 20 50." />
                  <Count label="Seconds in a level" name="level" />
                  <Count label="Levels of late entry" name="late" />
                </>
              ) : (
                <>
                  <Count label="Rounds" name="rounds" />
                  <Count label="Hands in a round" name="hands" />
                </>
              )}
              <Check label="Fill with bots (no fee or prize)" name="bots" />
            </details>
          </>
        );
      }}
    </Loaded>
  );
}

function Count(labelled: { label: string; name: string; hint?: string }) {
  return <TextField type="number" min={0} max={1_000_000} {...labelled} />;
}

/** An empty field is 0, which asks for the default. */
function termsFrom(field: Field) {
  const count = (name: string) => Number(field(name));
  const words = (name: string) => field(name).split(/\s+/).filter(Boolean);
  const knockout = {
    startingStackCents: centsOf(field("stack")),
    stakesCents: words("stakes").map(centsOf),
    levelSeconds: count("level"),
    lateEntryLevels: count("late"),
  };
  const rounds = { roundCount: count("rounds"), handsPerRound: count("hands") };
  const terms = create(TournamentTermsSchema, {
    name: field("name"),
    game: field("game"),
    turnSeconds: count("turn"),
    feeCents: centsOf(field("fee")),
    addedCents: centsOf(field("added")),
    minEntrants: count("least"),
    maxEntrants: count("most"),
    startsAtMs: BigInt(field("start") ? Date.parse(field("start")) : 0),
    repeatMinutes: count("repeat"),
    fillWithBots: Boolean(field("bots")),
    format:
      field("format") === "knockout"
        ? { case: "knockout", value: knockout }
        : { case: "rounds", value: rounds },
  });
  for (const [name = "", value = ""] of words("options").map((rule) => rule.split("="))) {
    terms.options[name] = value;
  }
  return terms;
}

function centsOf(amount: string): bigint {
  const cents = readChips(amount || "0");
  if (cents === undefined || cents > Number.MAX_SAFE_INTEGER) {
    throw new Refusal("INVALID_ARGUMENT", `“${amount}” is not an amount such as 500 or 1,250.50.`);
  }
  return cents;
}
