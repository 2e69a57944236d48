import { Anchor } from "@mantine/core";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { GameIcon } from "../pages/parts/GameIcon";
import { Loaded, Page } from "../pages/parts/Page";
import { useLiveTournament, useTournamentName, type LiveTournament } from "../table/tournament";
import { tournamentMessages } from "../table/tournament-messages";
import { useStore } from "../ui/client";
import { href } from "../ui/routes";
import { Invitation } from "./Invitation";
import { messages } from "./messages";
import { Overview } from "./Overview";
import { OwnEntry } from "./OwnEntry";

export function TournamentPage({ tournamentId }: { tournamentId: string }) {
  const live = useLiveTournament(tournamentId);
  return live && <Watched {...live} />;
}

function Watched({ watch, tournament, entry }: LiveTournament) {
  const t = useMessages(messages);
  const shared = useMessages(tournamentMessages);
  const gameName = useGameName();
  const nameOf = useTournamentName();
  const error = useStore(watch.error);
  const terms = tournament?.terms;
  const facts = [
    terms?.name && gameName(terms.game),
    terms?.name && terms.format.case && shared.formats[terms.format.case],
    tournament?.makerId && t.private,
    terms?.fillWithBots && t.withBots,
  ];
  const lead = (
    <>
      <Anchor href={href("tournaments")} inherit underline="always">
        {shared.tournaments}
      </Anchor>
      {facts.map((fact) => fact && ` · ${fact}`)}
    </>
  );
  return (
    <Page title={nameOf(tournament)} lead={lead} picture={terms && <GameIcon game={terms.game} />}>
      <Loaded query={{ data: tournament, error, reload: () => void watch.refresh() }}>
        {(tournament) => (
          <>
            <OwnEntry watch={watch} tournament={tournament} entry={entry} />
            {tournament.makerId && tournament.entryOpen && (
              <Invitation watch={watch} tournament={tournament} />
            )}
            <Overview watch={watch} tournament={tournament} hasLinks />
          </>
        )}
      </Loaded>
    </Page>
  );
}
