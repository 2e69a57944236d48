import "./tournaments.css";
import { TournamentStatus, type Tournament } from "@proto/tournament_pb";
import { Ban, Hourglass, Pause } from "lucide-react";
import { useState } from "react";
import type { TournamentWatch } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { Choices } from "../pages/parts/Choices";
import { Note } from "../pages/parts/Note";
import { messages } from "./messages";
import { Standings } from "./Standings";
import { Figures, Prizes, Structure } from "./Terms";

const TABS = ["standings", "prizes", "structure"] as const;

interface OverviewProps {
  watch: TournamentWatch;
  tournament: Tournament;
  /** Without it, no link leads a player away from their hand. */
  hasLinks?: boolean;
}

/** Where a tournament stands, with its standings, prizes and structure. */
export function Overview({ watch, tournament, hasLinks }: OverviewProps) {
  const t = useMessages(messages);
  const { status, handForHand, cancelCause } = tournament;
  const [tab, setTab] = useState<(typeof TABS)[number]>("standings");
  return (
    <>
      {status === TournamentStatus.CANCELLED && (
        <Note Icon={Ban} title={t.cancelCauses[cancelCause] || t.cancelled} />
      )}
      {status === TournamentStatus.PAUSED && (
        <Note Icon={Pause} title={t.paused}>
          <p>{t.whyPaused}</p>
        </Note>
      )}
      {status === TournamentStatus.RUNNING && handForHand && (
        <Note Icon={Hourglass} title={t.handForHand}>
          <p>{t.whyHandForHand}</p>
        </Note>
      )}
      <Figures tournament={tournament} />
      <Choices
        label={t.show}
        options={TABS}
        value={tab}
        onChange={setTab}
        className="page-segments"
      >
        {(each) => t.tabs[each]}
      </Choices>
      {tab === "standings" && (
        <Standings watch={watch} tournament={tournament} hasLinks={hasLinks} />
      )}
      {tab === "prizes" && <Prizes tournament={tournament} />}
      {tab === "structure" && <Structure tournament={tournament} />}
    </>
  );
}
