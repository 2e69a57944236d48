import "./history.css";
import { Anchor, Button } from "@mantine/core";
import type { HandResult } from "@proto/hand_pb";
import { TableKind } from "@proto/table_pb";
import { Download } from "lucide-react";
import { useMemo } from "react";
import { useGameName } from "../../catalog/catalog";
import { Refusal } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { chips, signed } from "../../i18n/chips";
import { Payments } from "../../table/Payments";
import { seatIn } from "../../table/places";
import { tournamentMessages } from "../../table/tournament-messages";
import { useProfile } from "../../ui/client";
import { href } from "../../ui/routes";
import { useQuery } from "../../ui/use-query";
import { FriendButton } from "../friends/FriendButton";
import { downloadJson } from "../parts/download";
import { Change, Loaded, Page } from "../parts/Page";
import { Player } from "../parts/Player";
import { useTimes } from "../parts/times";
import { readRecord } from "cardroom-sdk";
import { Replay } from "../replay/Replay";
import { DealCheck } from "./DealCheck";
import { messages } from "./messages";

export function HandPage({ game, handId }: { game: string; handId: string }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const times = useTimes();
  const query = useQuery(`${game} ${handId}`, async (client) => {
    const { hand } = await client.history.getHand({ game, handId });
    if (!hand) throw new Refusal("NOT_FOUND", "The server sent no hand.");
    return hand;
  });
  const hand = query.data;

  const lead = (
    <>
      <Anchor href={href("history")} inherit>
        {t.title}
      </Anchor>
      {hand && ` · ${times.moment(hand.endedAtMs)}`}
    </>
  );
  return (
    <Page title={gameName(game)} lead={lead} wide>
      <Loaded query={query}>{(hand) => <FinishedHand handId={handId} hand={hand} />}</Loaded>
    </Page>
  );
}

function FinishedHand({ handId, hand }: { handId: string; hand: HandResult }) {
  const t = useMessages(messages);
  const { playerId } = useProfile();
  const inTournament = useMessages(tournamentMessages);
  const record = useMemo(() => readRecord(hand.recordJson), [hand]);
  return (
    <div className="history-hand">
      <Replay hand={hand} />
      <div className="history-side">
        <section className="panel">
          <h2>
            {hand.voided ? t.voided : t.result}
            {!!record?.stakeCents && <small>{t.stake(chips(record.stakeCents))}</small>}
          </h2>
          {hand.tableKind === TableKind.PRACTICE && (
            <p className="history-practice">{t.practiceNote}</p>
          )}
          {hand.tournamentId && (
            <p className="history-practice">
              {inTournament.handNote}{" "}
              <Anchor href={href("tournaments", hand.tournamentId)} inherit underline="always">
                {inTournament.toTournament}
              </Anchor>
            </p>
          )}
          <ol className="history-result">
            {hand.seats.map(({ chair, player, points, payoutCents }) => (
              <li key={chair}>
                <Player profile={player} />
                <small className="muted">{t.points(signed(points))}</small>
                <Change cents={payoutCents} />
                <div className="history-friend">
                  <FriendButton player={player} small />
                </div>
              </li>
            ))}
          </ol>
          {hand.explanation && (
            <details>
              <summary>{t.whoPaid}</summary>
              <Payments result={hand} mySeat={seatIn(hand, playerId)} />
            </details>
          )}
        </section>
        <DealCheck handId={handId} hand={hand} />
        <Button
          variant="subtle"
          leftSection={<Download size={16} />}
          onClick={() => downloadJson(`hand-${handId}.json`, hand.recordJson)}
        >
          {t.download}
        </Button>
      </div>
    </div>
  );
}
