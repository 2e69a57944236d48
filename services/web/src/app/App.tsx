import type { Client } from "../connection";
import { Invitation, Practice } from "../lobby/Doorways";
import { Lobby } from "../lobby/Lobby";
import { QuickPlay } from "../lobby/QuickPlay";
import { Pages, PreviousGuestDialog } from "../pages";
import { TablePage } from "../table/TablePage";
import { CrashGuard } from "./CrashGuard";
import { Gate } from "./Gate";
import { ClientContext, useProfile } from "./room";
import { useRoute } from "./routes";
import { Shell } from "./Shell";
import { Theme } from "./Theme";
import { Toasts } from "./Toasts";

function Routes() {
  const route = useRoute();
  const { playerId } = useProfile();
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
    default:
      return <Shell page={route.page}>{route.page ? <Pages route={route} /> : <Lobby />}</Shell>;
  }
}

export function App({ client }: { client: Client }) {
  return (
    <ClientContext value={client}>
      <Theme>
        <CrashGuard>
          <Gate>
            <Routes />
          </Gate>
        </CrashGuard>
        <PreviousGuestDialog />
        <Toasts />
      </Theme>
    </ClientContext>
  );
}
