import "./statement.css";
import { StatementLineKind, type StatementLine } from "@proto/wallet_pb";
import {
  CalendarCheck,
  ChevronRight,
  Gift,
  HandCoins,
  Scale,
  ShoppingBag,
  Sunrise,
  Undo2,
} from "lucide-react";
import { Coin } from "../../art";
import { useGameName } from "../../catalog/catalog";
import type { Client } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { useBalance } from "../../ui/client";
import { href } from "../../ui/routes";
import { useQuery } from "../../ui/use-query";
import { Days } from "../parts/Days";
import { GameIcon } from "../parts/GameIcon";
import { Change, Page } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { useTimes } from "../parts/times";
import { DebtNote } from "./DebtNote";
import { messages } from "./messages";

const PAGE_SIZE = 30;
const ICONS = new Map([
  [StatementLineKind.GRANT, Gift],
  [StatementLineKind.TOP_UP, Sunrise],
  [StatementLineKind.ANNULMENT, Undo2],
  [StatementLineKind.PURCHASE, ShoppingBag],
  [StatementLineKind.REVERSAL, Undo2],
  [StatementLineKind.DEBT_PAYMENT, HandCoins],
  [StatementLineKind.DAILY_REWARD, CalendarCheck],
]);

async function loadLines({ wallet }: Client, pageToken = "") {
  const { lines, nextPageToken } = await wallet.listStatement({ pageToken, pageSize: PAGE_SIZE });
  return { items: lines, next: nextPageToken };
}

export function StatementPage() {
  const t = useMessages(messages);
  const balance = useBalance();
  const totalCents = balance && balance.availableCents + balance.heldCents;
  return (
    <Page title={t.title} lead={t.lead}>
      {balance && (
        <section className="panel statement-balance">
          <dl>
            {(
              [
                [t.total, totalCents],
                [t.available, balance.availableCents],
                [t.atTables, balance.heldCents],
              ] as const
            ).map(([label, cents]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{chips(cents ?? 0)}</dd>
              </div>
            ))}
          </dl>
          <div className="statement-coins">
            <Coin value={5} />
            <Coin value={10} />
            <Coin value={25} />
          </div>
        </section>
      )}
      <DebtNote />
      <NextTopUp totalCents={totalCents} />
      {!!balance?.heldCents && <Holds heldCents={balance.heldCents} />}
      <Paged subject={`${totalCents} ${balance?.debtCents}`} load={loadLines}>
        {(lines) => (
          <Days items={lines} timeOf={(line) => line.atMs}>
            {(line) => <Line key={line.number} line={line} />}
          </Days>
        )}
      </Paged>
    </Page>
  );
}

function NextTopUp({ totalCents }: { totalCents?: bigint }) {
  const t = useMessages(messages);
  const times = useTimes();
  const { data } = useQuery(String(totalCents), ({ wallet }) => wallet.getBalance({}));
  if (!data?.nextTopUpAtMs) return null;
  return <p className="page-subhead">{t.nextTopUp(times.moment(data.nextTopUpAtMs))}</p>;
}

function Holds({ heldCents }: { heldCents: bigint }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const { data } = useQuery(String(heldCents), (client) => client.wallet.listHolds({}));
  if (!data?.holds.length) return null;
  return (
    <section>
      <h2 className="page-subhead">{t.atTables}</h2>
      <ul className="page-rows">
        {data.holds.map(({ tableId, game, cents }, index) => (
          <li key={index}>
            <a className="page-row" href={href("table", tableId)}>
              <GameIcon game={game} />
              <span className="page-row-text">
                {gameName(game)}
                <small>{t.held}</small>
              </span>
              <b>{chips(cents)}</b>
              <ChevronRight size={18} className="muted" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function linkOf({ game, handId, tournamentId }: StatementLine): string | undefined {
  if (tournamentId) return href("tournaments", tournamentId);
  return handId ? href("history", game, handId) : undefined;
}

function Line({ line }: { line: StatementLine }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const times = useTimes();
  const Icon = ICONS.get(line.kind) ?? Scale;
  const link = linkOf(line);
  const Row = link ? "a" : "div";
  return (
    <li>
      <Row className="page-row" href={link}>
        {line.game ? (
          <GameIcon game={line.game} />
        ) : (
          <span className="statement-icon">
            <Icon size={20} />
          </span>
        )}
        <span className="page-row-text">
          {[line.game && gameName(line.game), t.kinds[line.kind], line.annulled && t.annulled]
            .filter(Boolean)
            .join(" · ")}
          <small>
            {times.time(line.atMs)}
            {line.streakDays > 0 && ` · ${t.day(line.streakDays)}`}
          </small>
          {line.transactionId && <small>{line.transactionId}</small>}
          {line.reason && <bdi className="statement-reason">{line.reason}</bdi>}
        </span>
        <span className="statement-sums">
          <Change cents={line.changeCents} />
          <small className="muted">{t.after(chips(line.totalCents))}</small>
          {line.debtCents > 0n && <small className="muted">{t.owed(chips(line.debtCents))}</small>}
        </span>
      </Row>
    </li>
  );
}
