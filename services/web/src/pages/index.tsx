import "./parts/parts.css";
import { Compass } from "lucide-react";
import { lazy, Suspense } from "react";
import { useMessages } from "../i18n";
import type { Route } from "../ui/routes";
import { FriendLinkPage } from "./friends/FriendCodes";
import { FriendsPage } from "./friends/FriendsPage";
import { HandPage } from "./history/HandPage";
import { HistoryPage } from "./history/HistoryPage";
import { messages } from "./parts/messages";
import { Empty, Page } from "./parts/Page";
import { PlayerPage } from "./player/PlayerPage";
import { ProfilePage } from "./profile/Profile";
import { RankingsPage } from "./rankings/RankingsPage";
import { RulesPage } from "./rules/Rules";
import { StatementPage } from "./statement/StatementPage";

export { FriendButton } from "./friends/FriendButton";
export { useFriends } from "./friends/use-friends";
export { PlayerRecords } from "./player/PlayerPage";
export { keepAwaitedMail } from "./profile/awaited-mail";
export { DisconnectDialog } from "./profile/Disconnect";
export { GuestOffer } from "./profile/GuestOffer";
export { PreviousGuestDialog } from "./profile/PreviousGuest";
export { ProfileDialog } from "./profile/Profile";
export { ProviderOutcome } from "./profile/ProviderOutcome";
export { SignedOutRestorePage } from "./profile/Restore";
export { GameRules } from "./rules/Rules";
export { DebtNote } from "./statement/DebtNote";

// Few visits open the designer, so it stays out of the first load.
const DesignerPage = lazy(async () => ({
  default: (await import("./designer/DesignerPage")).DesignerPage,
}));

/** Every page but the lobby and the tables. */
export function Pages({ route: { page, parts, query } }: { route: Route }) {
  const t = useMessages(messages);
  const [game = "", handId] = parts;
  switch (page) {
    case "rankings":
      return <RankingsPage query={query} />;
    case "player":
      return <PlayerPage key={parts[0]} playerId={parts[0] ?? ""} />;
    case "friends":
      return parts[0] === "add" ? <FriendLinkPage code={parts[1] ?? ""} /> : <FriendsPage />;
    case "statement":
      return <StatementPage />;
    case "history":
      return handId ? (
        <HandPage key={handId} game={game} handId={handId} />
      ) : (
        <HistoryPage game={game} />
      );
    case "rules":
      return <RulesPage game={game} />;
    case "designer":
      return (
        <Suspense>
          <DesignerPage />
        </Suspense>
      );
    case "profile":
      return <ProfilePage tab={parts[0]} />;
    default:
      return (
        <Page title={t.notFound}>
          <Empty Icon={Compass} text={t.nothingHere} />
        </Page>
      );
  }
}
