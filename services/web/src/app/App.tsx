import { useEffect } from "react";
import { CatalogContext, type Catalog } from "../catalog/catalog";
import type { Client } from "cardroom-sdk";
import { InboxDialog } from "../inbox/Inbox";
import { JoinDialog } from "../lobby/JoinDialog";
import { Lobby } from "../lobby/Lobby";
import { QuickPlay } from "../lobby/QuickPlay";
import { Invitation, Practice } from "../lobby/TableRedirects";
import { DebtNote, GuestOffer, Pages, PreviousGuestDialog, ProviderOutcome } from "../pages";
import { PartyBanner, PartyFollower } from "../party/PartyNews";
import { PartyPage } from "../party/PartyPage";
import { TablePage } from "../table-page/TablePage";
import { useTournamentSeating } from "../tournaments/seating";
import { TournamentPage } from "../tournaments/TournamentPage";
import { TournamentsPage } from "../tournaments/TournamentsPage";
import { ClientContext, useClient, useProfile } from "../ui/client";
import { useRoute } from "../ui/routes";
import { Toasts } from "../ui/Toasts";
import { ErrorBoundary } from "./ErrorBoundary";
import { RequireSession } from "./RequireSession";
import { Shell } from "./Shell";
import { Theme } from "./Theme";
import { Welcome } from "./Welcome";

function Routes() {
  const route = useRoute();
  const { playerId } = useProfile();
  const { stream } = useClient();
  const playing = route.page === "table" || route.page === "play";
  useEffect(() => stream.setPlaying(playing), [stream, playing]);
  useTournamentSeating();
  const [subject = ""] = route.parts;
  // Restoring an account changes the player, whose view of a table is another.
  const key = `${playerId} ${subject}`;
  switch (route.page) {
    case "table":
      return <TablePage key={key} tableId={subject} />;
    case "play":
      return <QuickPlay key={key} game={subject} />;
    case "practice":
      return <Practice key={key} game={subject} />;
    case "join":
      return <Invitation key={key} code={subject} />;
    case "tournaments":
      return (
        <Shell page={route.page}>
          {subject ? <TournamentPage key={key} tournamentId={subject} /> : <TournamentsPage />}
        </Shell>
      );
    case "party":
      return (
        <Shell page="friends">
          <PartyPage />
        </Shell>
      );
    default:
      return (
        <Shell page={route.page}>
          <PartyBanner page={route.page} />
          {!route.page && <DebtNote />}
          {!route.page && <GuestOffer />}
          {route.page ? <Pages route={route} /> : <Lobby />}
          {route.page === "friends" && <JoinDialog />}
        </Shell>
      );
  }
}

export function App({ client, catalog }: { client: Client; catalog: Catalog }) {
  return (
    <ClientContext value={client}>
      <CatalogContext value={catalog}>
        <Theme>
          <ErrorBoundary>
            <Welcome>
              <RequireSession>
                <PartyFollower />
                <Routes />
                <InboxDialog />
              </RequireSession>
            </Welcome>
          </ErrorBoundary>
          <ProviderOutcome />
          <PreviousGuestDialog />
          <Toasts />
        </Theme>
      </CatalogContext>
    </ClientContext>
  );
}
