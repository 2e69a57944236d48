import { Loader } from "@mantine/core";
import type { Profile } from "@proto/profile_pb";
import { ChairStatus, type TableConfig } from "@proto/table_pb";
import { LeaveCause } from "@proto/update_pb";
import { Wrench } from "lucide-react";
import { useEffect, useState } from "react";
import { useGame } from "../catalog/catalog";
import { hasStake, ownStatus, type TableState, type TableWatch } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { NoticeBanner } from "../notices/NoticeBanner";
import { messages } from "../table/messages";
import { SceneContext, type Dialog } from "../table/scene";
import { SeatBanner } from "../tournaments/SeatBanner";
import { shownTable } from "../tournaments/seating";
import { useClient, useStore } from "../ui/client";
import { Notice } from "../ui/Notice";
import { redirect } from "../ui/routes";
import { toast } from "../ui/Toasts";
import { Chat } from "./Chat";
import { ClosedTable } from "./ClosedTable";
import { Dialogs } from "./Dialogs";
import { Help, Narrator } from "./Help";
import { OwnerBanner } from "./owner/Owner";
import { SitUnseen } from "./owner/SitUnseen";
import { PlayerDialog } from "./PlayerDialog";
import "./table-page.css";
import { SidePanel } from "./SidePanel";
import { newShortfall } from "./top-up";
import { TopBar } from "./TopBar";
import { useSceneOf } from "./use-scene";
import { useTurnAlert } from "./use-turn-alert";

interface OpenTableProps {
  watch: TableWatch;
  state: TableState;
  config: TableConfig;
}

function OpenTable({ watch, state, config }: OpenTableProps) {
  const game = useGame(config.game);
  const t = useMessages(messages);
  const [dialog, setDialog] = useState<Dialog | Profile>();
  const [drawer, setDrawer] = useState<"help" | "chat">();
  const scene = useSceneOf(watch, state, config, game, setDialog);
  const closeDialog = () => setDialog(undefined);
  const closeDrawer = () => setDrawer(undefined);

  useTurnAlert(state);

  return (
    <SceneContext value={scene}>
      <div className="table-page">
        <TopBar watch={watch} drawer={drawer} onDrawer={setDrawer} />
        <div className="table-banners">
          {state.maintenanceNotice !== undefined && (
            <p role="alert">
              <Wrench size={15} /> {t.maintenance} {state.maintenanceNotice}
            </p>
          )}
          {ownStatus(state) === ChairStatus.LEAVING && <p role="status">{t.leavingAfterHand}</p>}
          <SeatBanner />
          <OwnerBanner />
          <NoticeBanner />
        </div>
        <SidePanel side="left" title={t.help} open={drawer === "help"} onClose={closeDrawer}>
          <Help watch={watch} game={game} />
        </SidePanel>
        <game.Table />
        <SidePanel side="right" title={t.chat} open={drawer === "chat"} onClose={closeDrawer}>
          <Chat watch={watch} />
        </SidePanel>
        <Narrator game={game} />
        {typeof dialog === "object" && (
          <PlayerDialog watch={watch} player={dialog} onClose={closeDialog} />
        )}
        <Dialogs
          watch={watch}
          dialog={typeof dialog === "string" ? dialog : undefined}
          onClose={closeDialog}
        />
      </div>
    </SceneContext>
  );
}

/** Tells the player of a lost turn or top-up. It misses no update, as drawing may. */
function useOwnNotices(watch: TableWatch): void {
  const t = useMessages(messages);
  const { playerId } = useClient().session.profile.get();
  useEffect(() => {
    let before = watch.state.get();
    return watch.state.subscribe(() => {
      const state = watch.state.get();
      const seat = before?.you?.seat;
      const short = newShortfall(before, state);
      if (short && !short.satOut) toast(t.topUpFailed(chips(short.cents)), "shortOfChips");
      for (const { event } of state?.news ?? []) {
        if (event.case === "timedOut" && event.value.seat === seat) toast(t.timedOut, "bad");
        if (event.case !== "left" || event.value.player?.playerId !== playerId) continue;
        if (event.value.cause === LeaveCause.ASKED) redirect();
      }
      before = state;
    });
  }, [watch, playerId, t]);
}

function Watched({ watch, watchAgain }: { watch: TableWatch; watchAgain: () => void }) {
  const t = useMessages(messages);
  const state = useStore(watch.state);
  const ended = useStore(watch.ended);
  useOwnNotices(watch);
  if (ended) {
    return (
      <ClosedTable cause={ended} state={state}>
        {ended.reason === "SPECTATORS_OFF" && (
          <SitUnseen tableId={watch.tableId} watchAgain={watchAgain} />
        )}
      </ClosedTable>
    );
  }
  const config = state?.table.config;
  if (!config) {
    return (
      <Notice text={t.opening}>
        <Loader type="dots" />
      </Notice>
    );
  }
  return <OpenTable watch={watch} state={state} config={config} />;
}

export function TablePage({ tableId }: { tableId: string }) {
  const client = useClient();
  const [watch, setWatch] = useState<TableWatch>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const opened = client.watch(tableId);
    opened.confirmHands();
    setWatch(opened);
    shownTable.set(opened);
    return () => {
      shownTable.set(undefined);
      const { hand, you, table } = opened.state.get() ?? {};
      if (hand && hasStake(you) && !table?.tournamentId) client.notices.awaitHand(hand.id);
      opened.close();
    };
  }, [client, tableId, attempt]);
  return watch && <Watched watch={watch} watchAgain={() => setAttempt(attempt + 1)} />;
}
