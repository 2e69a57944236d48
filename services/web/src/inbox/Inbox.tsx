import { ActionIcon, Button, Indicator, Modal } from "@mantine/core";
import type { InboxMessage } from "@proto/inbox_pb";
import { Store } from "cardroom-sdk";
import { Bell } from "lucide-react";
import { useEffect } from "react";
import { Avatar } from "../art";
import { useMessages } from "../i18n";
import { messages as noticeMessages } from "../notices/messages";
import { NoticeList } from "../notices/NoticeList";
import { useTimes } from "../pages/parts/times";
import { brand } from "../ui/brand";
import { useClient, useStore } from "../ui/client";
import { useRoute } from "../ui/routes";
import { toast, useAction } from "../ui/Toasts";
import "./inbox.css";
import { kindOf, useTextOf } from "./kinds";
import { messages } from "./messages";

const isOpen = new Store(false);

function useUnread(): InboxMessage[] {
  return useStore(useClient().inbox.unread).filter(kindOf);
}

function Message({ message }: { message: InboxMessage }) {
  const t = useMessages(messages);
  const { inbox } = useClient();
  const textOf = useTextOf();
  const times = useTimes();
  const { busy, run } = useAction();
  const Actions = kindOf(message)?.Actions;
  const dismiss = () => inbox.markRead(message.id);
  return (
    <li>
      {message.sender ? (
        <Avatar profile={message.sender} size={36} />
      ) : (
        <img src={brand.logo} alt={brand.name} width={36} height={36} />
      )}
      <div>
        <p>{textOf(message)}</p>
        <small className="muted">{times.moment(message.sentAtMs)}</small>
        <div className="inbox-actions">
          {Actions && <Actions value={message.kind.value} message={message} dismiss={dismiss} />}
          <Button
            size="xs"
            radius="xl"
            variant="default"
            loading={busy}
            onClick={() => run(dismiss)}
          >
            {t.dismiss}
          </Button>
        </div>
      </div>
    </li>
  );
}

/** The player's messages, and what they missed at tables. It also announces each new message. */
export function InboxDialog() {
  const t = useMessages(messages);
  const missed = useMessages(noticeMessages);
  const { notices, stream } = useClient();
  const unread = useUnread();
  const unseen = useStore(notices.unseen);
  const textOf = useTextOf();
  const route = useRoute();
  useEffect(() => isOpen.set(false), [route]);
  useEffect(
    () =>
      stream.listen((event) => {
        if (event.case !== "inbox" || isOpen.get()) return;
        for (const message of event.value.added.filter(kindOf)) toast(textOf(message));
      }),
    [stream, textOf],
  );
  return (
    <Modal opened={useStore(isOpen)} onClose={() => isOpen.set(false)} title={t.inbox}>
      {unread.length + unseen.length === 0 && <p className="muted">{t.empty}</p>}
      {unread.length > 0 && (
        <ul className="inbox-list">
          {unread.map((message) => (
            <Message key={message.id} message={message} />
          ))}
        </ul>
      )}
      {unseen.length > 0 && (
        <>
          <h3 className="inbox-heading">{missed.title}</h3>
          <NoticeList notices={unseen} target="_blank" />
        </>
      )}
    </Modal>
  );
}

/** A table's bar is short of room and has its own banner, so there it is only for messages. */
export function InboxButton({ atTable = false }: { atTable?: boolean }) {
  const t = useMessages(messages);
  const unseen = useStore(useClient().notices.unseen);
  const count = useUnread().length + (atTable ? 0 : unseen.length);
  if (atTable && count === 0) return null;
  return (
    <Indicator
      className="inbox-button"
      data-empty={count === 0 || undefined}
      label={count}
      disabled={count === 0}
      offset={8}
      size={16}
      zIndex={1}
      autoContrast
    >
      <ActionIcon
        size={40}
        variant="subtle"
        color="gray"
        radius="xl"
        aria-label={count ? t.withUnread(count) : t.inbox}
        onClick={() => isOpen.set(true)}
      >
        <Bell size={21} />
      </ActionIcon>
    </Indicator>
  );
}
