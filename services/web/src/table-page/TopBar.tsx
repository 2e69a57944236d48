import { ActionIcon, Button, Indicator, Menu } from "@mantine/core";
import { ChairStatus, TableKind } from "@proto/table_pb";
import { ChevronLeft, CircleHelp, Coins, Menu as MenuIcon, MessageCircle } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useGameName } from "../catalog/catalog";
import { usesDemoChips, type TableWatch } from "cardroom-sdk";
import { setLanguage, useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { InboxButton } from "../inbox/Inbox";
import { messages as lobbyMessages } from "../lobby/messages";
import { messages } from "../table/messages";
import { useScene } from "../table/scene";
import { useShownBalance } from "../table/shown-balance";
import { tournamentMessages } from "../table/tournament-messages";
import { useSeating } from "../table/use-seating";
import { useMayAddBots } from "../table/Waiting";
import { PlaceButton, TournamentStage } from "../tournaments/AtTable";
import { useStore } from "../ui/client";
import { messages as appMessages } from "../ui/messages";
import { messages as ownerMessages } from "./owner/messages";
import { useRoomFor } from "./SidePanel";
import { TurnAlertSwitch } from "./TurnAlertSwitch";

const ICON = { size: 40, variant: "subtle", color: "gray", radius: "xl" };

function TableMenu() {
  const t = useMessages(messages);
  const owner = useMessages(ownerMessages);
  const { otherLanguage } = useMessages(appMessages);
  const { standings } = useMessages(tournamentMessages);
  const { state, config, live, hasStack, language, send, open } = useScene();
  const { addBots, sitIn } = useSeating();
  const mayAddBots = useMayAddBots();
  const opener = useRef<HTMLButtonElement>(null);
  const status = state.table.chairs[state.you?.chair ?? -1]?.status;
  const sittingOut = status === ChairStatus.SITTING_OUT;
  const other = language === "en" ? "zh-Hant" : "en";
  const item = (label: string, onClick: () => void) => (
    <Menu.Item onClick={onClick}>{label}</Menu.Item>
  );
  return (
    // Mantine would return the focus a moment later, and take it from a dialog that an item opens.
    <Menu position="bottom-end" width={220} shadow="lg" returnFocus={false}>
      <Menu.Target ref={opener}>
        <ActionIcon {...ICON} aria-label={t.menu}>
          <MenuIcon size={21} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown onClick={() => opener.current?.focus()}>
        {item(t.rules, () => open("rules"))}
        {state.result && item(t.lastHand, () => open("result"))}
        {live && item(standings, () => open("tournament"))}
        {!live && config.kind !== TableKind.PARTY && item(t.invite, () => open("invite"))}
        {state.table.ownership && item(owner.totals, () => open("totals"))}
        {state.table.ownership && item(owner.settings, () => open("settings"))}
        {mayAddBots && item(t.addBots, addBots)}
        {state.you && hasStack && !live && item(t.topUp, () => open("topUp"))}
        {status === ChairStatus.LEAVING
          ? item(t.stay, sitIn)
          : state.you &&
            !live &&
            item(sittingOut ? t.sitIn : t.sitOut, () =>
              send({ case: "sitOut", value: { sittingOut: !sittingOut } }),
            )}
        <Menu.Divider />
        <TurnAlertSwitch />
        {item(t.editProfile, () => open("profile"))}
        <Menu.Item lang={other} onClick={() => setLanguage(other)}>
          {otherLanguage}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

interface TopBarProps {
  watch: TableWatch;
  drawer?: "help" | "chat";
  onDrawer: (drawer: "help" | "chat") => void;
}

export function TopBar({ watch, drawer, onDrawer }: TopBarProps) {
  const t = useMessages(messages);
  const lobby = useMessages(lobbyMessages);
  const gameName = useGameName();
  const owner = useMessages(ownerMessages);
  const { config, state } = useScene();
  const { tournamentId } = state.table;
  const { exit } = useSeating();
  const balance = useShownBalance();
  const helpIsBeside = useRoomFor("left");
  const chatIsBeside = useRoomFor("right");
  const lastLine = useStore(watch.chat).at(-1)?.number ?? 0n;
  const [readLine, setReadLine] = useState(0n);
  useEffect(() => {
    if (drawer === "chat") setReadLine(lastLine);
  }, [drawer, lastLine]);
  // Whoever is invited should know that the others may be advised.
  const hints = config.hints && config.kind === TableKind.PRIVATE ? [lobby.hintsOn] : [];
  const chipless = config.noChips ? [lobby.noChips] : [];
  const locked = state.table.ownership?.locked ? [owner.locked] : [];
  const stake = config.stakeCents ? [lobby.stakeOf(chips(config.stakeCents))] : [];
  return (
    <header className="table-bar">
      <Button
        variant="subtle"
        color="gray"
        radius="xl"
        px={8}
        leftSection={<ChevronLeft size={20} />}
        onClick={exit}
      >
        {t.leave}
      </Button>
      <div className="table-title">
        <h1>{gameName(config.game)}</h1>
        <span>
          {tournamentId ? (
            <TournamentStage />
          ) : (
            [lobby.kinds[config.kind], ...locked, ...chipless, ...stake, ...hints].join(" · ")
          )}
        </span>
      </div>
      {tournamentId && <PlaceButton />}
      {!tournamentId && balance && !usesDemoChips(config) && (
        <span className="balance">
          <Coins size={16} role="img" aria-label={t.yourChips} />
          {chips(balance.availableCents + balance.heldCents)}
        </span>
      )}
      <InboxButton atTable />
      {!helpIsBeside && (
        <ActionIcon {...ICON} aria-label={t.help} onClick={() => onDrawer("help")}>
          <CircleHelp size={21} />
        </ActionIcon>
      )}
      {!chatIsBeside && (
        <Indicator disabled={lastLine <= readLine} offset={8} size={9} zIndex={1}>
          <ActionIcon {...ICON} aria-label={t.chat} onClick={() => onDrawer("chat")}>
            <MessageCircle size={21} />
          </ActionIcon>
        </Indicator>
      )}
      <TableMenu />
    </header>
  );
}
