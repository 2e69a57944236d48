import type { InboxMessage } from "@proto/inbox_pb";
import { usePages } from "../api/queries";
import { Action } from "../parts/Action";
import { Choice, TextField } from "../parts/Fields";
import { Loaded, Title } from "../parts/Page";
import { Table } from "../parts/Table";
import { when } from "../parts/words";

const LONGEST_TEXT = 500;
const DAY_S = 86_400;
const DURATIONS = { "30 days": 30 * DAY_S, "7 days": 7 * DAY_S, "1 day": DAY_S, "1 hour": 3600 };

const wordsOf = ({ kind }: InboxMessage) =>
  kind.case === "operatorNotice" ? kind.value : undefined;

function Send({ playerId }: { playerId: string }) {
  const audience = playerId
    ? ({ case: "playerId", value: playerId } as const)
    : ({ case: "everyone", value: true } as const);
  return (
    <Action
      method="sendNotice"
      label="Send notice"
      title={playerId ? "Send this player a notice" : "Send everyone a notice"}
      run={async ({ notices, once }, field) => {
        const [text, textZh, seconds] = [field("text"), field("textZh"), Number(field("seconds"))];
        await once(`notice ${playerId} ${text} ${textZh}`, (idempotencyKey) =>
          notices.sendNotice({ idempotencyKey, audience, text, textZh, seconds }),
        );
        return `The notice is in ${playerId ? "their" : "every player’s"} inbox.`;
      }}
    >
      <TextField label="Text" name="text" maxLength={LONGEST_TEXT} required />
      <TextField
        label="In Traditional Chinese"
        name="textZh"
        hint="Without it, everyone sees the text above."
        maxLength={LONGEST_TEXT}
      />
      <Choice
        label="Expires after"
        name="seconds"
        options={playerId ? { Never: 0, ...DURATIONS } : DURATIONS}
      />
    </Action>
  );
}

function Withdraw({ notice }: { notice: InboxMessage }) {
  return (
    <Action
      method="withdrawNotice"
      label="Withdraw"
      title="Withdraw this notice"
      run={async ({ notices }) => {
        await notices.withdrawNotice({ noticeId: notice.id });
        return "The notice is withdrawn.";
      }}
    >
      <p>
        <bdi>{wordsOf(notice)?.text}</bdi>
      </p>
    </Action>
  );
}

/** One player's unread notices, or with no player those for everyone. */
export function Notices({ playerId = "" }: { playerId?: string }) {
  const query = usePages(playerId, ({ notices }, pageToken) =>
    notices.listSentNotices({ playerId, pageToken }),
  );
  return (
    <>
      <p>
        <Send playerId={playerId} />
      </p>
      <Loaded query={query}>
        {(pages) => (
          <Table
            label="Notices"
            rows={pages.flatMap(({ notices }) => notices)}
            empty={playerId ? "They have no unread notice of their own." : "No notice is in force."}
            columns={{
              Text: (notice) => <bdi>{wordsOf(notice)?.text}</bdi>,
              Chinese: (notice) => <bdi lang="zh-Hant">{wordsOf(notice)?.textZh}</bdi>,
              Sent: ({ sentAtMs }) => when(sentAtMs),
              Expires: ({ expiresAtMs }) => (expiresAtMs ? when(expiresAtMs) : "Never"),
              Action: (notice) => <Withdraw notice={notice} />,
            }}
          />
        )}
      </Loaded>
    </>
  );
}

export function NoticesPage() {
  return (
    <>
      <Title name="Notices for everyone" />
      <Notices />
    </>
  );
}
