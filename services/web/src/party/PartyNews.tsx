/** What a player hears of their party on other pages. */

import { Button } from "@mantine/core";
import { TicketStatus } from "@proto/matchmaking_pb";
import type { Party } from "@proto/party_pb";
import { Refusal } from "cardroom-sdk";
import { Users } from "lucide-react";
import { useEffect } from "react";
import { useMessages } from "../i18n";
import { useRefusalText } from "../i18n/refusals";
import { isShortOfChips } from "../ui/BrandLinks";
import { useClient, useStore } from "../ui/client";
import { href, navigate, useRoute } from "../ui/routes";
import { toast } from "../ui/Toasts";
import { messages } from "./messages";
import "./party.css";
import { useStatus } from "./status";

function Announcer({ party }: { party: Party }) {
  const { text, asksMe } = useStatus(party);
  // The other pages have the banner.
  const announces = useRoute().page === "table" && asksMe;
  useEffect(() => void (announces && toast(text)), [announces, text]);
  return null;
}

/** Follows the party, and takes the player to its table from whichever page they are on. */
export function PartyFollower() {
  const { party: parties } = useClient();
  const { party } = useStore(parties.state);
  const refusalText = useRefusalText();
  useEffect(() => parties.follow(), [parties]);
  useEffect(
    () =>
      parties.ticket.subscribe(() => {
        const ticket = parties.ticket.get();
        if (ticket?.status === TicketStatus.MATCHED) navigate("table", ticket.tableId);
        if (!ticket?.failure) return;
        const failure = Refusal.fromMessage(ticket.failure);
        toast(refusalText(failure), isShortOfChips(failure) ? "shortOfChips" : "bad");
      }),
    [parties, refusalText],
  );
  return party ? <Announcer party={party} /> : null;
}

function Banner({ party }: { party: Party }) {
  const t = useMessages(messages);
  const { text, asksMe } = useStatus(party);
  return (
    <section className="party-banner" aria-label={t.yourParty} data-asks={asksMe || undefined}>
      <Users size={20} />
      <p role="status">{text}</p>
      <Button component="a" size="xs" radius="xl" href={href("party")}>
        {party.search || party.members.length < 2 ? t.open : t.playTogether}
      </Button>
    </section>
  );
}

/** In the lobby while there is a party, and on other pages while it is queueing. */
export function PartyBanner({ page }: { page: string }) {
  const { party } = useStore(useClient().party.state);
  return party && (party.search || !page) ? <Banner party={party} /> : null;
}
