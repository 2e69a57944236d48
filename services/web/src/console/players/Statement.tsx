import { StatementLineKind, type StatementLine } from "@proto/wallet_pb";
import { chips } from "../../i18n/chips";
import { usePages } from "../api/queries";
import { gameName } from "../parts/games";
import { Badge, Facts, Loaded } from "../parts/Page";
import { Table } from "../parts/Table";
import { Change, HandLink, TournamentLink } from "../parts/Values";
import { inWords, when } from "../parts/words";

export function Statement({ playerId }: { playerId: string }) {
  const query = usePages(playerId, ({ ledger }, pageToken) =>
    ledger.getPlayerStatement({ playerId, pageToken }),
  );
  return (
    <Loaded query={query}>
      {(pages) => {
        const { balance, holds } = pages[0];
        const held = holds.map((hold) => `${chips(hold.cents)} in ${gameName(hold.game)}`);
        return (
          <>
            <div className="totals">
              <Facts
                facts={{
                  Available: chips(balance?.availableCents ?? 0),
                  "At tables": held.join(", ") || "0",
                  Debt: !!balance?.debtCents && chips(balance.debtCents),
                }}
              />
            </div>
            <Table
              label="Statement"
              empty="They have never had chips."
              rows={pages.flatMap((page) => page.lines)}
              columns={{
                When: (line) => when(line.atMs),
                What: (line) => inWords(StatementLineKind[line.kind]),
                ">Change": (line) => <Change cents={line.changeCents} />,
                ">Total": (line) => chips(line.totalCents),
                Details: (line) => <Details line={line} />,
              }}
            />
          </>
        );
      }}
    </Loaded>
  );
}

function Details({ line }: { line: StatementLine }) {
  return (
    <>
      {line.handId && (
        <HandLink game={line.game} handId={line.handId}>
          {gameName(line.game)}
        </HandLink>
      )}
      {line.tournamentId && (
        <TournamentLink id={line.tournamentId}>{gameName(line.game)} tournament</TournamentLink>
      )}{" "}
      {line.annulled && <Badge>Annulled</Badge>}
      <bdi>{[line.store, line.productId, line.reason].filter(Boolean).join(" · ")}</bdi>
    </>
  );
}
