import type { Refusal } from "cardroom-sdk";
import { useCallback, useState, type ReactNode } from "react";
import { ApiContext, openApi, useApi, type Api } from "./api/api";
import { forgetKey, storeKey } from "./api/stored-key";
import { HandPage } from "./hands/HandPage";
import icon from "./icon.svg";
import { NoticesPage } from "./notices/Notices";
import { Actions } from "./parts/Action";
import { Title } from "./parts/Page";
import { routes, useRoute } from "./parts/routes";
import { TIME_ZONE } from "./parts/words";
import { PlayerPage } from "./players/PlayerPage";
import { SearchPage } from "./players/SearchPage";
import { ReportsPage } from "./reports/Reports";
import { RoomPage } from "./room/RoomPage";
import { SignIn } from "./SignIn";
import { TournamentPage } from "./tournaments/TournamentPage";
import { TournamentsPage } from "./tournaments/TournamentsPage";

const SECTIONS = [
  { id: "players", name: "Players", method: "findPlayers" },
  { id: "reports", name: "Reports", method: "listReports" },
  { id: "tournaments", name: "Tournaments", method: "listAllTournaments" },
  { id: "notices", name: "Notices", method: "listSentNotices" },
  { id: "room", name: "Room", method: "getRoomStatus" },
] as const;

export function App() {
  const [api, setApi] = useState<Api>();
  const [badKey, setBadKey] = useState<Refusal>();
  const signOut = useCallback((refusal?: Refusal) => {
    forgetKey();
    setApi(undefined);
    setBadKey(refusal);
  }, []);
  const signIn = useCallback(
    async (key: string) => {
      setApi(await openApi(key, signOut));
      storeKey(key);
    },
    [signOut],
  );
  if (!api) return <SignIn badKey={badKey} signIn={signIn} />;
  return (
    <ApiContext value={api}>
      <Actions>
        <Console signOut={() => signOut()} />
      </Actions>
    </ApiContext>
  );
}

function Console({ signOut }: { signOut: () => void }) {
  const api = useApi();
  const offered = SECTIONS.filter(({ method }) => api.can(method));
  const [section = offered[0]?.id, id, detail] = useRoute().filter(Boolean);
  // Kept here, so that it is still there on the way back from a player.
  const [search, setSearch] = useState("");

  function page(): ReactNode {
    if (section === "hands" && id) return <HandPage handId={id} game={detail} />;
    if (!offered.some((each) => each.id === section)) return <NotOffered />;
    if (section === "room") return <RoomPage />;
    if (section === "notices") return <NoticesPage />;
    if (section === "reports") return <ReportsPage />;
    if (section === "tournaments") {
      return id ? <TournamentPage tournamentId={id} /> : <TournamentsPage />;
    }
    if (id) return <PlayerPage key={id} playerId={id} tab={detail} />;
    return <SearchPage search={search} onSearch={setSearch} />;
  }

  return (
    <>
      <header className="bar">
        <b className="product">
          <img src={icon} alt="" width={26} height={26} /> <span>Cardroom console</span>
        </b>
        <nav aria-label="Sections">
          {offered.map(({ id, name }) => (
            <a key={id} href={routes[id]} aria-current={id === section ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <span className="own-key">
          <bdi>{api.keyName}</bdi>
          <button onClick={signOut}>Sign out</button>
        </span>
      </header>
      <main>{page()}</main>
      <footer className="faint">Times are in {TIME_ZONE}.</footer>
    </>
  );
}

function NotOffered() {
  return (
    <>
      <Title name="Nothing here" />
      <p>There is no such page, or this key lacks the scope for it.</p>
    </>
  );
}
