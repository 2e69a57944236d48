/** Choosing what the party plays, agreeing to it, and waiting for the table. */

import { Button, NativeSelect, Switch } from "@mantine/core";
import type { GameInfo, QueueInfo, Stake } from "@proto/lobby_pb";
import type { Party, PartySearch } from "@proto/party_pb";
import { useState } from "react";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { Choice } from "../lobby/Choice";
import { HouseRulesNote } from "../lobby/HouseRulesNote";
import { messages as lobbyMessages } from "../lobby/messages";
import { chooseQueue, chosenQueue, chosenStake, useQueueName } from "../lobby/queue";
import { Progress } from "../lobby/QuickPlay";
import { allowedStack } from "../table/stack/allowed";
import { StackForm } from "../table/stack/StackForm";
import { useFunds } from "../table/stack/use-funds";
import { useClient, useStore } from "../ui/client";
import { peopleOnly, quickQueues, quickStakeCents } from "../ui/preferences";
import { useAction } from "../ui/Toasts";
import { messages } from "./messages";
import { useStatus } from "./status";

interface Terms {
  info: GameInfo;
  queue: QueueInfo;
  stake: Stake;
  declineBots: boolean;
}

function Summary({ info, queue, stake, declineBots }: Terms) {
  const t = useMessages(lobbyMessages);
  const gameName = useGameName();
  const queueName = useQueueName();
  const facts = [
    gameName(info.id),
    queueName(queue),
    stake.stakeCents ? t.stakeOf(chips(stake.stakeCents)) : t.bets,
    stake.stakeCents && !stake.stack && t.needs(chips(stake.neededCents)),
    t.seconds(queue.turnSeconds),
    declineBots && t.peopleOnly,
  ];
  return (
    <p className="party-terms">
      {facts.filter(Boolean).join(" · ")}
      <HouseRulesNote game={info.id} options={queue.options} info={info} />
    </p>
  );
}

/** Only pressing its button stakes the player's chips, and only on the terms that it shows. */
function Agreement({ partyId, action, ...terms }: Terms & { partyId: string; action: string }) {
  const { info, queue, stake, declineBots } = terms;
  const t = useMessages(messages);
  const { party } = useClient();
  const { busy, run } = useAction();
  const funds = useFunds();
  const [accepts, setAccepts] = useState(false);
  const allowed = allowedStack(stake, !declineBots);
  const asked = { game: info.id, queue: queue.name, stakeCents: stake.stakeCents, declineBots };
  const agree = (stackCents?: bigint) =>
    party.ready({ ...asked, partyId, stackCents, acceptParties: accepts });
  return (
    <>
      <Switch
        label={t.otherParties}
        checked={accepts}
        onChange={(event) => setAccepts(event.target.checked)}
      />
      <Summary {...terms} />
      {allowed ? (
        <StackForm
          key={`${info.id} ${stake.stakeCents} ${declineBots}`}
          allowed={allowed}
          funds={funds}
          // Another member makes it appear, and a stray Enter must not agree to their stake.
          autoFocus={false}
          action={action}
          onSubmit={agree}
        />
      ) : (
        <Button loading={busy} onClick={() => run(agree)}>
          {action}
        </Button>
      )}
    </>
  );
}

function Proposal({ partyId, games }: { partyId: string; games: GameInfo[] }) {
  const t = useMessages(messages);
  const lobby = useMessages(lobbyMessages);
  const gameName = useGameName();
  const queueName = useQueueName();
  const [game, setGame] = useState("");
  const choices = useStore(quickQueues);
  const wantedCents = useStore(quickStakeCents);
  const declineBots = useStore(peopleOnly);
  const info = games.find(({ id }) => id === game) ?? games[0];
  const queue = info && chosenQueue(info, choices);
  const stake = queue && chosenStake(queue, wantedCents);
  if (!info || !queue || !stake) return null;
  const terms = { info, queue, stake, declineBots };
  return (
    <>
      <p className="muted">{t.allMustAgree}</p>
      <NativeSelect
        label={lobby.game}
        data={games.map(({ id }) => ({ value: id, label: gameName(id) }))}
        value={info.id}
        onChange={(event) => setGame(event.target.value)}
      />
      {info.queues.length > 1 && (
        <NativeSelect
          label={t.variant}
          data={info.queues.map((each) => ({ value: each.name, label: queueName(each) }))}
          value={queue.name}
          onChange={(event) => chooseQueue(info.id, event.target.value)}
        />
      )}
      <Choice
        label={lobby.stake}
        values={queue.stakes.map(({ stakeCents }) => Number(stakeCents))}
        value={Number(stake.stakeCents)}
        name={chips}
        onChange={quickStakeCents.set}
      />
      <Switch
        label={lobby.peopleOnly}
        checked={declineBots}
        onChange={(event) => peopleOnly.set(event.target.checked)}
      />
      <Agreement {...terms} partyId={partyId} action={lobby.findTable} />
    </>
  );
}

/** Undefined if the operator has changed the queues since the games were listed. */
function termsOf(search: PartySearch, games: GameInfo[]): Terms | undefined {
  const info = games.find(({ id }) => id === search.game);
  const queue = info?.queues.find(({ name }) => name === search.queue);
  const stake = queue?.stakes.find(({ stakeCents }) => stakeCents === search.stakeCents);
  return info && queue && stake && { info, queue, stake, declineBots: search.declineBots };
}

export function Search({ party, games }: { party: Party; games: GameInfo[] }) {
  const t = useMessages(messages);
  const { cancel } = useMessages(lobbyMessages);
  const { party: parties } = useClient();
  const ticket = useStore(parties.ticket);
  const { busy, run } = useAction();
  const { text, asksMe } = useStatus(party);
  if (party.members.length < 2) return <p className="muted">{t.awaitingJoin}</p>;
  if (!party.search) return <Proposal partyId={party.id} games={games} />;
  const terms = termsOf(party.search, games);
  const allAreReady = party.members.every(({ ready }) => ready);
  return (
    <>
      <p role="status">
        <b>{text}</b>
      </p>
      {asksMe ? (
        terms && <Agreement {...terms} partyId={party.id} action={t.imReady} />
      ) : (
        <>
          {terms && <Summary {...terms} />}
          {allAreReady && <p className="muted">{ticket && <Progress ticket={ticket} />}</p>}
          <Button variant="default" loading={busy} onClick={() => run(() => parties.cancel())}>
            {cancel}
          </Button>
        </>
      )}
    </>
  );
}
