import "./history.css";
import { Button } from "@mantine/core";
import type { HandResult } from "@proto/hand_pb";
import { TableKind } from "@proto/table_pb";
import { ChevronRight, CloudOff, History } from "lucide-react";
import { useState } from "react";
import { useGameName } from "../../catalog/catalog";
import type { Client } from "cardroom-sdk";
import { useLanguage, useMessages } from "../../i18n";
import { signedChips } from "../../i18n/chips";
import { nameOf } from "../../table/names";
import { tournamentMessages } from "../../table/tournament-messages";
import { useProfile } from "../../ui/client";
import { href, redirect } from "../../ui/routes";
import { useQuery } from "../../ui/use-query";
import { Choices } from "../parts/Choices";
import { Days } from "../parts/Days";
import { GameIcon } from "../parts/GameIcon";
import { Note } from "../parts/Note";
import { Change, Empty, Loaded, Page } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { useTimes } from "../parts/times";
import { messages } from "./messages";

const PAGE_SIZE = 20;

/** `game` is empty for all of them. */
export function HistoryPage({ game }: { game: string }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const games = useQuery("games", ({ lobby }) => lobby.listGames({}));
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={games}>
        {({ games }) => (
          <>
            <Choices
              label={t.game}
              options={["", ...games.map(({ id }) => id)]}
              value={game}
              onChange={(chosen) => redirect("history", chosen)}
            >
              {(each) => (each ? gameName(each) : t.allGames)}
            </Choices>
            <Hands key={game} game={game} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Hands({ game }: { game: string }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const language = useLanguage();
  const [skipped, setSkipped] = useState<string[]>([]);
  const load = async ({ history }: Client, pageToken = "") => {
    const asked = { game, pageToken, pageSize: PAGE_SIZE, skipUnavailableGames: true };
    const { hands, nextPageToken, unavailableGames } = await history.listHands(asked);
    setSkipped(unavailableGames);
    return { items: hands, next: nextPageToken };
  };
  const names = new Intl.ListFormat(language).format(skipped.map(gameName));
  return (
    <Paged subject={game} load={load}>
      {(hands, reload) => (
        <>
          {skipped.length > 0 && (
            <Note Icon={CloudOff} title={t.skipped(names)}>
              <p>{t.whySkipped}</p>
              <Button variant="default" size="xs" onClick={reload}>
                {t.tryAgain}
              </Button>
            </Note>
          )}
          <Days items={hands} timeOf={(hand) => hand.endedAtMs}>
            {(hand) => <HandRow key={hand.handId} hand={hand} />}
          </Days>
          {!hands.length && !skipped.length && <Empty Icon={History} text={t.none} />}
        </>
      )}
    </Paged>
  );
}

function HandRow({ hand }: { hand: HandResult }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const language = useLanguage();
  const inTournament = useMessages(tournamentMessages);
  const times = useTimes();
  const { playerId } = useProfile();
  const mine = hand.seats.find((seat) => seat.player?.playerId === playerId);
  const others = hand.seats.filter((seat) => seat !== mine);
  const practice = hand.tableKind === TableKind.PRACTICE;
  const cents = mine?.payoutCents ?? 0n;
  const payout =
    practice || hand.tournamentId ? (
      <span className="history-demo">
        {signedChips(cents)} <small>{practice ? t.demoChips : inTournament.chips}</small>
      </span>
    ) : (
      <Change cents={cents} />
    );
  return (
    <li>
      <a className="page-row" href={href("history", hand.game, hand.handId)}>
        <GameIcon game={hand.game} />
        <span className="page-row-text">
          <span>
            {gameName(hand.game)} {practice && <span className="page-tag">{t.practice}</span>}
          </span>
          <small>
            {times.time(hand.endedAtMs)}
            {others.map(({ chair, player }) => (
              <span key={chair}>
                {" · "}
                {nameOf(player, language)}
              </span>
            ))}
          </small>
        </span>
        {hand.voided ? t.voided : payout}
        <ChevronRight size={18} className="muted" />
      </a>
    </li>
  );
}
