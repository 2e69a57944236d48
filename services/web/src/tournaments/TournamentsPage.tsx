import "./tournaments.css";
import { Button, Modal } from "@mantine/core";
import { TournamentStatus, type Tournament, type TournamentListing } from "@proto/tournament_pb";
import { BoardMeasure } from "@proto/leaderboard_pb";
import { ChevronRight, Medal, Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { hasEnded, isStillIn, type Client } from "cardroom-sdk";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { Choices } from "../pages/parts/Choices";
import { GameIcon } from "../pages/parts/GameIcon";
import { Page } from "../pages/parts/Page";
import { Paged } from "../pages/parts/Paged";
import { useTimes } from "../pages/parts/times";
import { rankingsHref } from "../pages/rankings/boards";
import { useTournamentName } from "../table/tournament";
import { tournamentMessages } from "../table/tournament-messages";
import { useClient } from "../ui/client";
import { href } from "../ui/routes";
import { Start } from "./Clock";
import { CreateTournament } from "./CreateTournament";
import { messages } from "./messages";

// As many as the stream will tell of.
const PAGE_SIZE = 20;
const VIEWS = ["current", "ended"] as const;

export function TournamentsPage() {
  const t = useMessages(messages);
  const { tournaments: title } = useMessages(tournamentMessages);
  const [view, setView] = useState<(typeof VIEWS)[number]>("current");
  const [creating, setCreating] = useState(false);
  const load = async ({ tournaments }: Client, pageToken = "") => {
    const asked = { ended: view === "ended", pageToken, pageSize: PAGE_SIZE };
    const { listings, nextPageToken } = await tournaments.listTournaments(asked);
    return { items: listings, next: nextPageToken };
  };
  return (
    <Page title={title} lead={t.lead}>
      <div className="tournament-tools">
        <Choices
          label={t.show}
          options={VIEWS}
          value={view}
          onChange={setView}
          className="page-segments"
        >
          {(each) => t.views[each]}
        </Choices>
        <Button
          radius="xl"
          variant="light"
          leftSection={<Plus size={16} />}
          onClick={() => setCreating(true)}
        >
          {t.create}
        </Button>
      </div>
      <Paged subject={view} load={load}>
        {(listings, reload) => (
          <Listings listings={listings} reload={reload} label={t.views[view]} none={t.none[view]} />
        )}
      </Paged>
      <Button
        component="a"
        className="page-more"
        variant="default"
        href={rankingsHref({ measure: BoardMeasure.PRIZES })}
      >
        {t.winningsBoard}
      </Button>
      <Modal opened={creating} onClose={() => setCreating(false)} title={t.create} size="lg">
        <CreateTournament />
      </Modal>
    </Page>
  );
}

/** The latest copy of each. A start or an end reloads the list, as another may have opened. */
function useLatest(listed: Tournament[], reload: () => void): (listed: Tournament) => Tournament {
  const { tournamentFeed } = useClient();
  const [heard, setHeard] = useState<Record<string, Tournament>>({});
  const statuses = listed.filter((each) => !hasEnded(each)).map(({ id, status }) => [id, status]);
  const followed = JSON.stringify(statuses);
  useEffect(() => {
    const statusOf = new Map(JSON.parse(followed) as [string, TournamentStatus][]);
    return tournamentFeed.follow([...statusOf.keys()], (changed) => {
      if (changed) setHeard((before) => ({ ...before, [changed.id]: changed }));
      if (!changed || changed.status !== statusOf.get(changed.id)) reload();
    });
  }, [tournamentFeed, followed, reload]);
  return (tournament) => {
    const later = heard[tournament.id];
    return later && later.revision > tournament.revision ? later : tournament;
  };
}

interface ListingsProps {
  listings: TournamentListing[];
  reload: () => void;
  label: string;
  /** What to say if there are none. */
  none: string;
}

function Listings({ listings, reload, label, none }: ListingsProps) {
  const t = useMessages(messages);
  const nameOf = useTournamentName();
  const tournamentsOf = (some: TournamentListing[]) => some.flatMap((it) => it.tournament ?? []);
  const latest = useLatest(tournamentsOf(listings), reload);
  const mine = tournamentsOf(listings.filter(({ entry }) => isStillIn(entry)));
  const others = tournamentsOf(listings.filter(({ entry }) => !isStillIn(entry)));
  // Those that wait to be full have no order of their own, and would change places as they reopen.
  const sitAndGos = others
    .filter(({ status, terms }) => status === TournamentStatus.OPEN && !terms?.startsAtMs)
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const withBots = sitAndGos.filter(({ terms }) => terms?.fillWithBots);
  const withPeople = [
    ...others.filter((each) => each.entryOpen && !sitAndGos.includes(each)),
    ...sitAndGos.filter((each) => !withBots.includes(each)),
    ...others.filter((each) => !each.entryOpen && !sitAndGos.includes(each)),
  ];
  const section = (tournaments: Tournament[], title: string, className?: string) =>
    tournaments.length > 0 && (
      <section className={className} aria-label={title}>
        <h2 className="page-subhead">{title}</h2>
        <ul className="page-rows">
          {tournaments.map((tournament) => (
            <Row key={tournament.id} tournament={latest(tournament)} />
          ))}
        </ul>
      </section>
    );
  if (!listings.length) {
    return (
      <div className="page-empty panel">
        <Medal size={40} strokeWidth={1.4} />
        <p>{none}</p>
      </div>
    );
  }
  return (
    <>
      {section(mine, t.yours, "tournament-mine")}
      {section(withPeople, label)}
      {section(withBots, t.practice)}
    </>
  );
}

function Row({ tournament }: { tournament: Tournament }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const nameOf = useTournamentName();
  const times = useTimes();
  const { id, terms, status, entrantCount, poolCents } = tournament;
  if (!terms) return null;
  const isOpen = status === TournamentStatus.OPEN;
  const facts = [
    terms.name && gameName(terms.game),
    terms.feeCents ? t.feeOf(chips(terms.feeCents)) : t.free,
    terms.fillWithBots && t.withBots,
    tournament.makerId && t.private,
    isOpen && !terms.startsAtMs
      ? !terms.fillWithBots && t.entrantsOf(entrantCount, terms.maxEntrants)
      : t.entrantCount(entrantCount),
  ];
  const state = () => {
    if (isOpen) return <Start tournament={tournament} />;
    if (status === TournamentStatus.CANCELLED) return t.cancelled;
    if (status === TournamentStatus.FINISHED) return times.moment(tournament.endedAtMs);
    if (status === TournamentStatus.PAUSED) return t.paused;
    return tournament.entryOpen ? t.lateEntry : t.running;
  };
  return (
    <li>
      <a className="page-row tournament-row" href={href("tournaments", id)}>
        <GameIcon game={terms.game} />
        <span className="page-row-text">
          <span>{nameOf(tournament)}</span>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </span>
        <span className="tournament-state" data-open={tournament.entryOpen || undefined}>
          {state()}
          {poolCents > 0 && (
            <small>
              {t.pool} <b>{chips(poolCents)}</b>
            </small>
          )}
        </span>
        <ChevronRight size={18} className="muted" />
      </a>
    </li>
  );
}
