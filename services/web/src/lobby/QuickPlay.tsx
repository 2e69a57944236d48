import { Button } from "@mantine/core";
import { TicketStatus, type Ticket } from "@proto/matchmaking_pb";
import { useEffect, useState } from "react";
import { peopleOnly, quickStakeCents } from "../app/preferences";
import { useClient } from "../app/room";
import { href, redirect } from "../app/routes";
import { useServerTimeMs } from "../app/use-now";
import { newKey, Refusal, type Client } from "../connection";
import { backs } from "../games/cards";
import { useMessages } from "../i18n";
import { useRefusalText } from "../i18n/refusals";
import { terms } from "../i18n/terms";
import { CardRow } from "../table/Cards";
import { DeadEnd } from "./Doorways";
import { chosenStake } from "./GameTile";
import { messages } from "./messages";

async function joinQueue({ lobby, matchmaking }: Client, game: string) {
  const info = (await lobby.listGames({})).games.find(({ id }) => id === game);
  const stakeCents = info && chosenStake(info, quickStakeCents.get())?.stakeCents;
  const terms = { game, stakeCents, declineBots: peopleOnly.get() };
  const ask = async () =>
    (await matchmaking.createTicket({ ...terms, idempotencyKey: newKey() })).ticket;
  try {
    return await ask();
  } catch (error) {
    const { reason, metadata } = Refusal.from(error);
    if (reason !== "ALREADY_QUEUED") throw error;
    await matchmaking.cancelTicket({ ticketId: metadata.ticket_id });
    return ask();
  }
}

/** Waits in the queue while the page is open. A reload finds the same ticket. */
function useTicket(game: string): { ticket?: Ticket; error?: unknown } {
  const client = useClient();
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    const { matchmaking, lobby, stream } = client;
    const address = location.hash;
    const joined = joinQueue(client, game);
    let latest: Ticket | undefined;
    const note = (ticket?: Ticket) => {
      if (latest && latest.status !== TicketStatus.WAITING) return;
      latest = ticket;
      setOutcome({ ticket });
    };
    const fail = (error: unknown) => setOutcome({ error });
    joined.then(note, fail);
    const stopListening = stream.listen((event) => {
      if (event.case !== "ticket" && event.case !== "welcome") return;
      joined
        .then(async (own) => {
          if (event.case === "welcome")
            note((await matchmaking.getTicket({ ticketId: own?.id })).ticket);
          else if (event.value.id === own?.id) note(event.value);
        })
        .catch(fail);
    });
    const withdraw = async () => {
      const { ticket } = await matchmaking.cancelTicket({ ticketId: (await joined)?.id });
      // The match came first, and the player has walked away from it.
      if (ticket?.tableId) await lobby.leaveTable({ tableId: ticket.tableId });
    };
    return () => {
      stopListening();
      // If that fails, the lobby shows any seat that the ticket led to.
      if (location.hash !== address && !latest?.tableId) withdraw().catch(() => undefined);
    };
  }, [client, game]);
  return outcome;
}

function Progress({ ticket }: { ticket: Ticket }) {
  const t = useMessages(messages);
  const nowMs = useServerTimeMs();
  const seconds = (ms: number) => Math.max(0, Math.ceil(ms / 1000));
  return ticket.botsAtMs === undefined
    ? t.waited(seconds(nowMs - Number(ticket.createdAtMs)))
    : t.botsIn(seconds(Number(ticket.botsAtMs) - nowMs));
}

export function QuickPlay({ game }: { game: string }) {
  const t = useMessages(messages);
  const { game: gameName } = useMessages(terms);
  const refusalText = useRefusalText();
  const { ticket, error } = useTicket(game);
  useEffect(() => {
    if (ticket?.status === TicketStatus.MATCHED) redirect("table", ticket.tableId);
    if (ticket?.status === TicketStatus.CANCELLED) redirect();
  }, [ticket]);
  const failure = ticket?.failure ? Refusal.fromMessage(ticket.failure) : error;
  if (failure) {
    return (
      <DeadEnd text={refusalText(failure)}>
        <Button component="a" variant="subtle" mt="xs" href={href("practice", game)}>
          {t.practice}
        </Button>
      </DeadEnd>
    );
  }
  return (
    <main className="notice finding">
      <CardRow cards={backs(3)} className="deck deck-shuffling" />
      <h1 role="status">{t.finding(gameName(game))}</h1>
      <p className="muted">{ticket && <Progress ticket={ticket} />}</p>
      <Button variant="default" radius="xl" onClick={() => redirect()}>
        {t.cancel}
      </Button>
    </main>
  );
}
