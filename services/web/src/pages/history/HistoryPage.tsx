import type { HandResult } from "@proto/hand_pb";
import { ChevronRight, History } from "lucide-react";
import { useProfile } from "../../app/room";
import { href, redirect } from "../../app/routes";
import { useQuery } from "../../app/use-query";
import { useLanguage, useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import { nameOf } from "../../table/names";
import { Choices } from "../parts/Choices";
import { Days } from "../parts/Days";
import { GameIcon } from "../parts/GameIcon";
import { Change, Empty, Loaded, Page } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { useTimes } from "../parts/times";
import { hostedGames, nextHands, shelvesOf, type Shelf } from "./hands";
import { messages } from "./messages";

/** `game` is empty for all of them. */
export function HistoryPage({ game }: { game: string }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const games = useQuery("games", hostedGames);
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={games}>
        {(games) => (
          <>
            <Choices
              label={t.game}
              options={["", ...games]}
              value={game}
              onChange={(chosen) => redirect("history", chosen)}
            >
              {(each) => (each ? words.game(each) : t.allGames)}
            </Choices>
            <Hands games={game ? [game] : games} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Hands({ games }: { games: string[] }) {
  const t = useMessages(messages);
  return (
    <Paged<HandResult, Shelf[]>
      subject={games.join()}
      load={(client, shelves = shelvesOf(games)) => nextHands(client.history, shelves)}
    >
      {(hands) =>
        hands.length ? (
          <Days items={hands} timeOf={(hand) => hand.endedAtMs}>
            {(hand) => <HandRow key={hand.handId} hand={hand} />}
          </Days>
        ) : (
          <Empty Icon={History} text={t.none} />
        )
      }
    </Paged>
  );
}

function HandRow({ hand }: { hand: HandResult }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const language = useLanguage();
  const times = useTimes();
  const { playerId } = useProfile();
  const mine = hand.seats.find((seat) => seat.player?.playerId === playerId);
  const others = hand.seats.filter((seat) => seat !== mine);
  return (
    <li>
      <a className="page-row" href={href("history", hand.game, hand.handId)}>
        <GameIcon game={hand.game} />
        <span className="page-row-text">
          {words.game(hand.game)}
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
        {hand.voided ? t.voided : <Change cents={mine?.payoutCents ?? 0n} />}
        <ChevronRight size={18} className="muted" />
      </a>
    </li>
  );
}
