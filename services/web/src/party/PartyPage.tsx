import { ActionIcon, Button } from "@mantine/core";
import type { Party } from "@proto/party_pb";
import type { Profile } from "@proto/profile_pb";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages } from "../i18n";
import { useFriends } from "../pages/friends/use-friends";
import { Loaded, Page } from "../pages/parts/Page";
import { Player } from "../pages/parts/Player";
import { useClient, useProfile, useStore } from "../ui/client";
import { href } from "../ui/routes";
import { useAction } from "../ui/Toasts";
import { useQuery } from "../ui/use-query";
import { JoinOrDecline } from "./JoinOrDecline";
import { messages } from "./messages";
import { Search } from "./Search";

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <h2 className="page-subhead">{title}</h2>
      {children}
    </section>
  );
}

function Row(props: { profile?: Profile; note?: string; children?: ReactNode }) {
  return (
    <li className="page-row party-row">
      <Player profile={props.profile} note={props.note} />
      <span className="party-actions">{props.children}</span>
    </li>
  );
}

function Members({ party, leads }: { party: Party; leads: boolean }) {
  const t = useMessages(messages);
  const { party: parties } = useClient();
  const { busy, run } = useAction();
  const places = [
    ...party.members.map(({ player, ready }, index) => ({
      player,
      note: [index === 0 && t.leader, ready && t.ready].filter(Boolean).join(" · "),
    })),
    ...party.invited.map((player) => ({ player, note: t.invited })),
  ];
  return (
    <Section title={t.yourParty}>
      <ul className="page-rows">
        {places.map(({ player, note }, index) => (
          <Row key={player?.playerId} profile={player} note={note}>
            {index > 0 && leads && player && (
              <ActionIcon
                size={36}
                variant="subtle"
                color="gray"
                aria-label={t.remove(player.displayName)}
                onClick={() => run(() => parties.remove(party.id, player.playerId))}
              >
                <X size={18} />
              </ActionIcon>
            )}
          </Row>
        ))}
      </ul>
      <Button
        variant="default"
        mt="xs"
        disabled={busy}
        onClick={() => run(() => parties.leave(party.id))}
      >
        {t.leave}
      </Button>
    </Section>
  );
}

function InviteFriends({ party }: { party?: Party }) {
  const t = useMessages(messages);
  const { party: parties } = useClient();
  const { busy, run } = useAction();
  const query = useFriends();
  const taken = party ? [...party.members.map(({ player }) => player), ...party.invited] : [];
  if (party && taken.length >= party.maxSize) {
    return <p className="muted">{t.isFull(party.maxSize)}</p>;
  }
  const isFree = ({ playerId }: Profile) => !taken.some((each) => each?.playerId === playerId);
  return (
    <Loaded query={query}>
      {({ friends }) => {
        const free = friends.flatMap(({ player }) => player ?? []).filter(isFree);
        return (
          <ul className="page-rows">
            {free.map((friend) => (
              <Row key={friend.playerId} profile={friend}>
                <Button
                  size="xs"
                  radius="xl"
                  disabled={busy}
                  aria-label={t.inviteName(friend.displayName)}
                  onClick={() => run(() => parties.invite(friend.playerId))}
                >
                  {t.invite}
                </Button>
              </Row>
            ))}
            {free.length === 0 && (
              <li className="page-row party-row">
                <span className="muted">{t.nobodyToInvite}</span>
                <Button
                  component="a"
                  size="xs"
                  radius="xl"
                  variant="default"
                  href={href("friends")}
                >
                  {t.addFriends}
                </Button>
              </li>
            )}
          </ul>
        );
      }}
    </Loaded>
  );
}

export function PartyPage() {
  const t = useMessages(messages);
  const { party: parties } = useClient();
  const { party, invitations, error } = useStore(parties.state);
  const { playerId } = useProfile();
  const games = useQuery("games", ({ lobby }) => lobby.listGames({}));
  const leads = !party || party.members[0]?.player?.playerId === playerId;
  const query = { data: error ? undefined : invitations, error };
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={{ ...query, reload: () => void parties.refresh() }}>
        {(received) => (
          <>
            {received.length > 0 && (
              <Section title={t.invitations}>
                <ul className="page-rows">
                  {received.map(({ partyId, leader }) => (
                    <Row key={partyId} profile={leader}>
                      <JoinOrDecline partyId={partyId} />
                    </Row>
                  ))}
                </ul>
              </Section>
            )}
            {party && (
              <>
                <Section title={t.playTogether}>
                  <div className="party-search">
                    <Loaded query={games}>
                      {(listed) => <Search party={party} games={listed.games} />}
                    </Loaded>
                  </div>
                </Section>
                <Members party={party} leads={leads} />
              </>
            )}
            {leads && (
              <Section title={t.inviteFriends}>
                <InviteFriends party={party} />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
