import { useState } from "react";
import { chips } from "../../i18n/chips";
import { usePages } from "../api/queries";
import { Check } from "../parts/Fields";
import { gameName } from "../parts/games";
import { Badge, Loaded, Title } from "../parts/Page";
import { Table } from "../parts/Table";
import { TournamentLink } from "../parts/Values";
import { Schedule } from "./Schedule";
import { startOf, statusOf, titleOf } from "./words";

export function TournamentsPage() {
  const [ended, setEnded] = useState(false);
  const query = usePages(String(ended), ({ tournaments }, pageToken) =>
    tournaments.listAllTournaments({ ended, pageToken }),
  );
  return (
    <>
      <div className="heading">
        <Title name="Tournaments" />
        <Check
          label="Those that have ended"
          name="ended"
          checked={ended}
          onChange={(event) => setEnded(event.target.checked)}
        />
        <Schedule />
      </div>
      <Loaded query={query}>
        {(pages) => (
          <Table
            label="Tournaments"
            empty={ended ? "No tournament has ended." : "No tournament is open or under way."}
            rows={pages.flatMap((page) => page.tournaments)}
            columns={{
              Name: (each) => (
                <>
                  <TournamentLink id={each.id}>
                    <bdi>{titleOf(each)}</bdi>
                  </TournamentLink>{" "}
                  {each.makerId && <Badge>Private</Badge>}
                </>
              ),
              Game: ({ terms }) => gameName(terms?.game ?? ""),
              Status: statusOf,
              Start: startOf,
              ">Entrants": (each) => each.entrantCount,
              ">Fee": ({ terms }) => chips(terms?.feeCents ?? 0),
              ">Pool": (each) => chips(each.poolCents),
            }}
          />
        )}
      </Loaded>
    </>
  );
}
