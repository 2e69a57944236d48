import { Button, Loader } from "@mantine/core";
import type { GameInfo, QueueInfo } from "@proto/lobby_pb";
import { TicketStatus, type Ticket } from "@proto/matchmaking_pb";
import { ChairStatus, TableKind } from "@proto/table_pb";
import type { Standing } from "cardroom-sdk";
import { useEffect, useState } from "react";
import { backs } from "../cards/cards";
import { useGameName } from "../catalog/catalog";
import { Refusal, type Client } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { useRefusalText } from "../i18n/refusals";
import { ProviderButtons } from "../sign-in/ProviderButtons";
import { CardRow } from "../table/Cards";
import { allowedStack } from "../table/stack/allowed";
import { isWithin, readChips } from "../table/stack/amounts";
import { isShortOfChips, ShopLink } from "../ui/BrandLinks";
import { useClient } from "../ui/client";
import { Notice } from "../ui/Notice";
import { acceptParties, peopleOnly, quickQueues, quickStakeCents } from "../ui/preferences";
import { href, redirect, rewrite, useRoute } from "../ui/routes";
import { useServerTimeMs } from "../ui/use-now";
import { useQuery } from "../ui/use-query";
import { HouseRulesNote } from "./HouseRulesNote";
import { messages } from "./messages";
import { chosenQueue, chosenStake, useQueueName } from "./queue";
import { QuickStack } from "./QuickStack";
import { BackToLobby } from "./TableRedirects";
import { listMyTables } from "./tables";

interface QueueProps {
  game: string;
  info?: GameInfo;
  queue?: QueueInfo;
  stakeCents?: bigint;
  stackCents?: bigint;
}

/** Waits in the queue while the page is open. A reload finds the same ticket. */
function useTicket({ game, queue, stakeCents, stackCents }: QueueProps): Standing {
  const client = useClient();
  const name = queue?.name;
  const [standing, setStanding] = useState<Standing>({});
  useEffect(() => {
    const address = location.hash;
    const company = { declineBots: peopleOnly.get(), acceptParties: acceptParties.get() };
    const terms = { game, queue: name, stakeCents, stackCents, ...company };
    const place = client.queue.join(() => terms, setStanding);
    return () => (location.hash === address ? place.stopListening() : void place.leave());
  }, [client, game, name, stakeCents, stackCents]);
  return standing;
}

export function Progress({ ticket }: { ticket: Ticket }) {
  const t = useMessages(messages);
  const nowMs = useServerTimeMs();
  const seconds = (ms: number) => Math.max(0, Math.ceil(ms / 1000));
  return ticket.botsAtMs === undefined
    ? t.waited(seconds(nowMs - Number(ticket.createdAtMs)))
    : t.botsIn(seconds(Number(ticket.botsAtMs) - nowMs));
}

function Queue(props: QueueProps) {
  const { game, info, queue, stakeCents } = props;
  const queueName = useQueueName();
  const t = useMessages(messages);
  const gameName = useGameName();
  const refusalText = useRefusalText();
  const { ticket, error } = useTicket(props);
  useEffect(() => {
    if (ticket?.status === TicketStatus.MATCHED) redirect("table", ticket.tableId);
    if (ticket?.status === TicketStatus.CANCELLED) redirect();
  }, [ticket]);
  const failure = ticket?.failure ? Refusal.fromMessage(ticket.failure) : error;
  if (failure instanceof Refusal && failure.reason === "PRACTICE_ONLY") {
    return (
      <Notice text={refusalText(failure)} stays>
        <div className="sign-in-choices">
          <ProviderButtons purpose="link" />
          <Button component="a" variant="default" href={href("practice", game)}>
            {t.practice}
          </Button>
          <Button component="a" variant="subtle" href={href()}>
            {t.toLobby}
          </Button>
        </div>
      </Notice>
    );
  }
  if (failure) {
    return (
      <BackToLobby text={refusalText(failure)}>
        {isShortOfChips(failure) && <ShopLink />}
        <Button component="a" variant="subtle" mt="xs" href={href("practice", game)}>
          {t.practice}
        </Button>
      </BackToLobby>
    );
  }
  return (
    <main className="notice finding">
      <CardRow cards={backs(3)} className="deck deck-shuffling" />
      <h1>
        <span role="status">{t.finding(gameName(game))}</span>
      </h1>
      {queue && (
        <p className="finding-terms">
          {[
            queueName(queue),
            stakeCents ? t.stakeOf(chips(stakeCents)) : t.bets,
            t.seconds(queue.turnSeconds),
          ].join(" · ")}
          <HouseRulesNote game={game} options={queue.options} info={info} />
          {ticket?.acceptParties && <small>{t.mayMeetParty}</small>}
        </p>
      )}
      <p className="muted">{ticket && <Progress ticket={ticket} />}</p>
      <Button variant="default" radius="xl" onClick={() => redirect()}>
        {t.cancel}
      </Button>
    </main>
  );
}

/** The queue and stake to play for, and any table of theirs at which the player already has a stack. */
async function loadTerms(client: Client, game: string) {
  const { playerId } = client.session.profile.get();
  const info = (await client.lobby.listGames({})).games.find(({ id }) => id === game);
  const queue = info && chosenQueue(info, quickQueues.get());
  const stake = queue && chosenStake(queue, quickStakeCents.get());
  const staying = [ChairStatus.PLAYING, ChairStatus.SITTING_OUT];
  const table = (stake?.stack ? await listMyTables(client) : []).find(
    ({ config, chairs }) =>
      config?.kind === TableKind.MATCHED &&
      config.game === game &&
      config.queue === queue?.name &&
      config.stakeCents === stake?.stakeCents &&
      chairs.some(
        ({ player, status }) => player?.playerId === playerId && staying.includes(status),
      ),
  );
  return { info, queue, stake, tableId: table?.id };
}

/** A chosen stack is kept in the address, so that a reload waits on the same terms. */
export function QuickPlay({ game }: { game: string }) {
  const t = useMessages(messages);
  const refusalText = useRefusalText();
  const stackCents = readChips(useRoute().query.get("stack") ?? "") ?? 0n;
  const { data, error } = useQuery(game, (client) => loadTerms(client, game));
  useEffect(() => {
    if (data?.tableId) redirect("table", data.tableId);
  }, [data]);
  if (error) return <BackToLobby text={refusalText(error)} />;
  if (!data || data.tableId) {
    return (
      <Notice text={t.settingUp}>
        <Loader type="dots" />
      </Notice>
    );
  }
  const { info, queue, stake } = data;
  const terms = { game, info, queue, stakeCents: stake?.stakeCents };
  const allowed = allowedStack(stake, !peopleOnly.get());
  if (!stake || !allowed) return <Queue {...terms} />;
  if (isWithin(allowed, stackCents)) return <Queue {...terms} stackCents={stackCents} />;
  return (
    <QuickStack
      game={game}
      stakeCents={stake.stakeCents}
      allowed={allowed}
      onChoose={(cents) => rewrite(`${href("play", game)}?stack=${Number(cents) / 100}`)}
    />
  );
}
