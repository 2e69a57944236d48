import { ActionIcon, Button } from "@mantine/core";
import type { Friend, FriendRecord } from "@proto/friends_pb";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { Avatar } from "../../art";
import { useMessages } from "../../i18n";
import { signedChips } from "../../i18n/chips";
import { useClient } from "../../ui/client";
import { href } from "../../ui/routes";
import { Confirm } from "../parts/Confirm";
import { useTimes } from "../parts/times";
import { messages } from "./messages";
import { FriendStatus, FriendTableButtons } from "./presence";

export function FriendRow({ friend, record }: { friend: Friend; record?: FriendRecord }) {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  const { playerId = "", displayName = "" } = friend.player ?? {};
  return (
    <li>
      <div className="page-row friend-row">
        <span className="page-player">
          <Avatar profile={friend.player} />
          <span className="page-row-text">
            <bdi>{displayName}</bdi>
            <FriendStatus playerId={playerId} />
          </span>
        </span>
        <div className="friend-actions">
          <FriendTableButtons playerId={playerId} />
          <ActionIcon
            variant="default"
            size={36}
            aria-label={t.more(displayName)}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Ellipsis size={18} />
          </ActionIcon>
        </div>
      </div>
      {record && (
        <p className="friend-record muted">
          {t.record(record.handCount, record.aheadCount, record.behindCount)}
          {" · "}
          <b className={record.netCents > 0 ? "win" : record.netCents < 0 ? "loss" : undefined}>
            {t.netChips(signedChips(record.netCents))}
          </b>
        </p>
      )}
      {isOpen && <Details playerId={playerId} name={displayName} sinceMs={friend.sinceMs} />}
    </li>
  );
}

function Details({ playerId, name, sinceMs }: { playerId: string; name: string; sinceMs: bigint }) {
  const t = useMessages(messages);
  const times = useTimes();
  const { account, friends } = useClient();
  const [asking, setAsking] = useState<"remove" | "block">();
  const endings = {
    remove: () => friends.remove(playerId),
    block: () => account.blockPlayer({ playerId }).then(friends.refresh),
  };
  return (
    <div className="friend-details">
      <p className="muted">{t.since(times.day(sinceMs))}</p>
      <Button component="a" variant="default" href={href("player", playerId)}>
        {t.theirPage}
      </Button>
      {(["remove", "block"] as const).map((ending) => (
        <Button key={ending} variant="default" onClick={() => setAsking(ending)}>
          {t[ending]}
        </Button>
      ))}
      {asking && (
        <Confirm
          key={asking}
          question={t.questions[asking](name)}
          action={t[asking]}
          onSubmit={endings[asking]}
          onClose={() => setAsking(undefined)}
        />
      )}
    </div>
  );
}
