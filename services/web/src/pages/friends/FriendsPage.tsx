import "./friends.css";
import { Anchor, Button, Switch } from "@mantine/core";
import type { Friend, FriendRequest, ListFriendsResponse } from "@proto/friends_pb";
import type { ReactNode } from "react";
import { useMessages } from "../../i18n";
import { useClient } from "../../ui/client";
import { href } from "../../ui/routes";
import { useAction } from "../../ui/Toasts";
import { useQuery } from "../../ui/use-query";
import { Loaded, Page } from "../parts/Page";
import { Player } from "../parts/Player";
import { useTimes } from "../parts/times";
import { AnswerButtons, CancelButton } from "./FriendButton";
import { AddByCode, OwnCode } from "./FriendCodes";
import { FriendRow } from "./FriendRow";
import { messages } from "./messages";
import { usePresence } from "./presence";
import { useFriends } from "./use-friends";

export function FriendsPage() {
  const t = useMessages(messages);
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={useFriends()}>
        {(list) => (
          <>
            <Requests title={t.received} requests={list.receivedRequests} Actions={AnswerButtons} />
            <FriendList friends={list.friends} limit={list.limits?.friends ?? 0} />
            <Section title={t.addFriend}>
              <div className="panel friends-panel">
                <AddByCode />
                <OwnCode />
              </div>
            </Section>
            <Requests title={t.sent} requests={list.sentRequests} Actions={CancelButton} />
            <Settings settings={list.settings} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Section(props: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={props.title}>
      <div className="friends-heading">
        <h2 className="page-subhead">{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

function FriendList({ friends, limit }: { friends: Friend[]; limit: number }) {
  const t = useMessages(messages);
  const ids = friends.map(({ player }) => player?.playerId);
  const { data } = useQuery(ids.join(), (client) => client.friends.records());
  const online = usePresence();
  const isOnline = ({ player }: Friend) => Number(online?.has(player?.playerId ?? "") ?? false);
  const onlineFirst = [...friends].sort((a, b) => isOnline(b) - isOnline(a));
  const board = (
    <Anchor href={`${href("rankings")}?view=friends`} size="sm" underline="always">
      {t.toBoard}
    </Anchor>
  );
  if (!friends.length) return <p className="panel friends-none muted">{t.noFriends}</p>;
  return (
    <Section title={t.yourFriends(friends.length, limit)} aside={board}>
      <ul className="page-rows">
        {onlineFirst.map((friend) => (
          <FriendRow
            key={friend.player?.playerId}
            friend={friend}
            record={data?.records.find(({ playerId }) => playerId === friend.player?.playerId)}
          />
        ))}
      </ul>
      {data?.partial && <p className="friends-footnote muted">{t.partialRecords}</p>}
      <Button component="a" href={href("party")} variant="light" radius="xl" mt="sm">
        {t.toParty}
      </Button>
    </Section>
  );
}

interface RequestsProps {
  title: string;
  requests: FriendRequest[];
  Actions: (props: { playerId: string }) => ReactNode;
}

function Requests({ title, requests, Actions }: RequestsProps) {
  const times = useTimes();
  if (!requests.length) return null;
  return (
    <Section title={title}>
      <ul className="page-rows">
        {requests.map(({ player, sentAtMs }) => (
          <li key={player?.playerId} className="page-row friend-row">
            <Player profile={player} note={times.day(sentAtMs)} />
            <div className="friend-actions">
              <Actions playerId={player?.playerId ?? ""} />
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Settings({ settings }: Pick<ListFriendsResponse, "settings">) {
  const t = useMessages(messages);
  const { friends } = useClient();
  const { run } = useAction();
  const { requestsOff = false, appearOffline = false } = settings ?? {};
  return (
    <Section title={t.settings}>
      <div className="panel friends-panel">
        <Switch
          label={t.takeRequests}
          description={t.takeRequestsNote}
          checked={!requestsOff}
          onChange={() => run(() => friends.updateSettings({ requestsOff: !requestsOff }))}
        />
        <Switch
          label={t.appearOffline}
          description={t.appearOfflineNote}
          checked={appearOffline}
          onChange={() => run(() => friends.updateSettings({ appearOffline: !appearOffline }))}
        />
      </div>
    </Section>
  );
}
