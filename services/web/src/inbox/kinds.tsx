/** How each kind of message reads, and what can be done about it. */

import { Button } from "@mantine/core";
import type { InboxMessage, TableInvitation, TournamentNotice } from "@proto/inbox_pb";
import { usesDemoChips } from "cardroom-sdk";
import { useCallback, type ComponentType } from "react";
import { useGameName } from "../catalog/catalog";
import { useLanguage, useMessages, type Language } from "../i18n";
import { chips } from "../i18n/chips";
import { messages as lobbyMessages } from "../lobby/messages";
import { AnswerButtons } from "../pages/friends/FriendButton";
import { messages as friendMessages } from "../pages/friends/messages";
import { JoinOrDecline } from "../party/JoinOrDecline";
import { messages as partyMessages } from "../party/messages";
import { nameOf } from "../table/names";
import { tournamentMessages } from "../table/tournament-messages";
import { href, navigate } from "../ui/routes";
import { useAction } from "../ui/Toasts";
import { messages } from "./messages";

type Case = NonNullable<InboxMessage["kind"]["case"]>;
type ValueOf<C extends Case> = Extract<InboxMessage["kind"], { case: C }>["value"];

export interface Context {
  language: Language;
  /** The sender's name. */
  name: string;
  gameName: (game: string) => string;
}

export interface ActionsProps<Value> {
  value: Value;
  message: InboxMessage;
  /** Marks the message as read. */
  dismiss: () => Promise<void>;
}

interface Kind<Value> {
  text: (value: Value, context: Context) => string;
  /** Buttons. Going to another page closes the inbox. */
  Actions?: ComponentType<ActionsProps<Value>>;
}

/** It takes no chair, so that the player sees the table before any chips are at stake. */
function GoToTable({ value: { tableId }, dismiss }: ActionsProps<TableInvitation>) {
  const t = useMessages(messages);
  const { busy, run } = useAction();
  const go = async () => {
    navigate("table", tableId);
    await dismiss();
  };
  return (
    <Button size="xs" radius="xl" loading={busy} onClick={() => run(go)}>
      {t.goToTable}
    </Button>
  );
}

/** The tournament's page marks the message as read. */
function SeeTournament({ value: { tournamentId } }: ActionsProps<TournamentNotice>) {
  const t = useMessages(tournamentMessages);
  return (
    <Button component="a" size="xs" radius="xl" href={href("tournaments", tournamentId)}>
      {t.toTournament}
    </Button>
  );
}

const tournamentNotice = (news: "started" | "finished" | "cancelled"): Kind<TournamentNotice> => ({
  text: ({ game }, { language, gameName }) =>
    tournamentMessages[language].news[news](gameName(game)),
  Actions: SeeTournament,
});

const KINDS: { [C in Case]?: Kind<ValueOf<C>> } = {
  operatorNotice: {
    text: ({ text, textZh }, { language }) => (language === "zh-Hant" && textZh) || text,
  },
  friendRequestReceived: {
    text: (_, { language, name }) => friendMessages[language].asksYou(name),
    Actions: ({ message }) => <AnswerButtons playerId={message.sender?.playerId ?? ""} small />,
  },
  friendRequestAccepted: {
    text: (_, { language, name }) => friendMessages[language].acceptedYours(name),
  },
  partyInvitation: {
    text: (_, { language, name }) => partyMessages[language].invitesYou(name),
    Actions: ({ value }) => <JoinOrDecline partyId={value.partyId} />,
  },
  tableInvitation: {
    text: ({ config }, { language, name, gameName }) => {
      const [t, lobby] = [messages[language], lobbyMessages[language]];
      const stake = config?.stakeCents ? lobby.stakeOf(chips(config.stakeCents)) : "";
      const terms = config && usesDemoChips(config) ? lobby.noChips : stake;
      return t.invitesYou(name, gameName(config?.game ?? ""), terms);
    },
    Actions: GoToTable,
  },
  tournamentStarted: tournamentNotice("started"),
  tournamentFinished: tournamentNotice("finished"),
  tournamentCancelled: tournamentNotice("cancelled"),
};

/** Undefined for a kind that is newer than this client. */
export function kindOf({ kind }: InboxMessage): Kind<unknown> | undefined {
  return kind.case && (KINDS[kind.case] as Kind<unknown> | undefined);
}

export function useTextOf(): (message: InboxMessage) => string {
  const language = useLanguage();
  const gameName = useGameName();
  return useCallback(
    (message) => {
      const name = nameOf(message.sender, language);
      return kindOf(message)?.text(message.kind.value, { language, name, gameName }) ?? "";
    },
    [language, gameName],
  );
}
