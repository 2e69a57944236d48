import { chips } from "../../i18n/chips";
import type { Api } from "../api/api";
import { useQuery } from "../api/queries";
import { Loaded } from "../parts/Page";
import { Table } from "../parts/Table";
import { Plot } from "./Plot";

/** In chips, over the house's accounts. The escrow only passes chips from player to player. */
const total = (cents: Record<string, bigint>) =>
  Number(Object.values(cents).reduce((sum, each) => sum + each, 0n) - (cents.escrow ?? 0n)) / 100;

export function Daily() {
  return (
    <div className="plots daily">
      <DailyPlot
        id="daily_players"
        title="Daily players"
        load={(api) => api.leaderboard.countDailyPlayers({})}
        figures={{ "played a ranked hand": (day) => day.playerCount }}
      />
      <DailyPlot
        id="daily_reports"
        title="Open reports"
        load={(api) => api.accounts.countDailyReports({})}
        figures={{ open: (day) => day.openCount, filed: (day) => day.filedCount }}
      />
      <DailyPlot
        id="daily_chips"
        title="Chips made and lost"
        load={(api) => api.ledger.listHouseDays({})}
        figures={{
          made: (day) => total(day.paidCents),
          lost: (day) => total(day.takenCents),
        }}
      />
    </div>
  );
}

interface DailyPlotProps<Day> {
  id: string;
  title: string;
  load: (api: Api) => Promise<{ days: Day[] }>;
  figures: Record<string, (day: Day) => number>;
}

const spell = (value: number) => chips(Math.round(100 * value));

/** Each asks by itself, so that one service's outage leaves the other plots. */
function DailyPlot<Day extends { day: string }>({ id, title, load, figures }: DailyPlotProps<Day>) {
  const query = useQuery(id, load);
  const named = Object.entries(figures);
  const columns = named.map(
    ([name, read]) => [`>${name}`, (day: Day) => spell(read(day))] as const,
  );
  return (
    <div>
      <Loaded query={query}>
        {({ days }) => (
          <Plot
            id={id}
            title={title}
            ends={[days[0]?.day ?? "", "today"]}
            lines={named.map(([name, read]) => {
              const points = days.map((day, at) => ({ x: at / (days.length - 1), y: read(day) }));
              return { name, points, latest: spell(points.at(-1)?.y ?? 0) };
            })}
          >
            <details>
              <summary>Each day</summary>
              <Table
                label={title}
                rows={days.toReversed()}
                columns={{ day: ({ day }) => day, ...Object.fromEntries(columns) }}
              />
            </details>
          </Plot>
        )}
      </Loaded>
    </div>
  );
}
