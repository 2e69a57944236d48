/** What a tournament costs, pays and plays. */

import { TournamentStatus, type Tournament } from "@proto/tournament_pb";
import type { ReactNode } from "react";
import { hasEnded } from "cardroom-sdk";
import { hostedGames } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips, whole } from "../i18n/chips";
import { HouseRulesNote } from "../lobby/HouseRulesNote";
import { messages as lobbyMessages } from "../lobby/messages";
import { useTimes } from "../pages/parts/times";
import { stageOf } from "../table/tournament";
import { tournamentMessages } from "../table/tournament-messages";
import { useStore } from "../ui/client";
import { LevelClock, Start } from "./Clock";
import { messages } from "./messages";

type Fact = [label: string, value: ReactNode];

function Facts({ facts }: { facts: (Fact | false)[] }) {
  return (
    <dl className="tournament-facts">
      {facts
        .filter((fact) => fact !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Figures({ tournament }: { tournament: Tournament }) {
  const t = useMessages(messages);
  const shared = useMessages(tournamentMessages);
  const lobby = useMessages(lobbyMessages);
  const times = useTimes();
  const { terms, status, entrantCount, remainingCount, stage, handsLeft } = tournament;
  if (!terms) return null;
  const { format, feeCents, maxEntrants } = terms;
  const pool: Fact = [t.pool, chips(tournament.poolCents)];
  const fee: Fact = [t.fee, feeCents ? chips(feeCents) : t.free];
  const facts = (): (Fact | false)[] => {
    if (status === TournamentStatus.OPEN) {
      const entrants = t.entrantsOf(entrantCount, maxEntrants);
      return [pool, fee, [t.entrants, entrants], [t.start, <Start tournament={tournament} />]];
    }
    const entrants: Fact = [t.entrants, whole(entrantCount)];
    if (hasEnded(tournament)) {
      return [pool, fee, entrants, [t.ended, times.moment(tournament.endedAtMs)]];
    }
    if (format.case === "rounds") {
      const next = stage < format.value.roundCount ? t.nextRound : t.end;
      return [
        pool,
        entrants,
        [t.now, stageOf(shared, tournament)],
        [next, t.afterHands(handsLeft)],
      ];
    }
    return [
      pool,
      [t.stillIn, t.entrantsOf(remainingCount, entrantCount)],
      [stageOf(shared, tournament), lobby.stakeOf(chips(tournament.stakeCents))],
      tournament.levelLeftMs !== undefined && [t.nextLevel, <LevelClock tournament={tournament} />],
    ];
  };
  return (
    <div className="panel">
      <Facts facts={facts()} />
    </div>
  );
}

export function Prizes({ tournament }: { tournament: Tournament }) {
  const t = useMessages(messages);
  const { terms, prizesCents, poolCents, entryOpen } = tournament;
  if (!poolCents || !prizesCents.length) {
    const mayGrow = entryOpen && (terms?.feeCents || terms?.addedCents);
    return <p className="page-empty panel muted">{mayGrow ? t.noPrizesYet : t.noPrizes}</p>;
  }
  return (
    <>
      <p className="tournament-note">
        {entryOpen ? t.prizesGrow : t.prizesFixed}{" "}
        {!!terms?.addedCents && t.added(chips(terms.addedCents))}
      </p>
      <ol className="page-rows" aria-label={t.tabs.prizes}>
        {prizesCents.map((cents, index) => (
          <li key={index} className="page-row">
            <span className="ranking-rank" data-rank={index + 1}>
              {index + 1}
            </span>
            <b className="page-amount">{chips(cents)}</b>
          </li>
        ))}
      </ol>
    </>
  );
}

export function Structure({ tournament }: { tournament: Tournament }) {
  const t = useMessages(messages);
  const shared = useMessages(tournamentMessages);
  const lobby = useMessages(lobbyMessages);
  const hosted = useStore(hostedGames);
  const { terms, stage } = tournament;
  if (!terms?.format.case) return null;
  const { format, game, options, repeatMinutes } = terms;
  const duration = (seconds: number) =>
    seconds % 60 ? lobby.seconds(seconds) : t.minutes(seconds / 60);
  const ofFormat: Fact[] =
    format.case === "knockout"
      ? [
          [t.startingStack, chips(format.value.startingStackCents)],
          [t.levelLength, duration(format.value.levelSeconds)],
          [t.lateEntry, t.levelCount(format.value.lateEntryLevels)],
        ]
      : [
          [t.rounds, format.value.roundCount],
          [t.handsPerRound, format.value.handsPerRound],
        ];
  return (
    <>
      <section className="panel tournament-structure" aria-label={t.tabs.structure}>
        <p>{t.formatNotes[format.case]}</p>
        <Facts
          facts={[
            ...ofFormat,
            [lobby.turnTime, lobby.seconds(terms.turnSeconds)],
            terms.startsAtMs > 0 && [t.fewestEntrants, whole(terms.minEntrants)],
            [t.mostEntrants, whole(terms.maxEntrants)],
            repeatMinutes > 0 && [t.repeats, t.minutes(repeatMinutes)],
          ]}
        />
        <HouseRulesNote game={game} options={options} info={hosted.find(({ id }) => id === game)} />
      </section>
      {format.case === "knockout" && (
        <ol className="page-rows" aria-label={t.levels}>
          {format.value.stakesCents.map((cents, index) => (
            <li
              key={index}
              className="page-row ranking-row tournament-level"
              aria-current={index + 1 === stage && !hasEnded(tournament)}
            >
              {shared.level(index + 1)}
              <b className="page-amount">{lobby.stakeOf(chips(cents))}</b>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
