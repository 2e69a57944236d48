import { Button, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { useMessages } from "../../i18n";
import { useClient } from "../../ui/client";
import { copyField } from "../../ui/clipboard";
import { href, navigate } from "../../ui/routes";
import { toast } from "../../ui/Toasts";
import { useQuery } from "../../ui/use-query";
import { Confirm } from "../parts/Confirm";
import { Form } from "../parts/Form";
import { Loaded, Page } from "../parts/Page";
import { Player } from "../parts/Player";
import { messages } from "./messages";

/** Sends a request, and says what came of it. */
function useRequestByCode(): (code: string) => Promise<void> {
  const t = useMessages(messages);
  const client = useClient();
  return async (code) => {
    const { player, friends } = await client.friends.requestByCode(code);
    toast((friends ? t.nowFriendsWith : t.requestSentTo)(player?.displayName ?? ""));
  };
}

export function AddByCode() {
  const t = useMessages(messages);
  const request = useRequestByCode();
  const [typed, setTyped] = useState("");
  // People paste the whole link too.
  const code = typed.split("/").filter(Boolean).at(-1)?.trim() ?? "";
  return (
    <Form
      inline
      action={t.sendRequest}
      disabled={!code}
      onSubmit={() => request(code).then(() => setTyped(""))}
    >
      <TextInput
        label={t.theirCode}
        placeholder="XXXX-XXXX-XXXX"
        autoCapitalize="characters"
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </Form>
  );
}

export function OwnCode() {
  const t = useMessages(messages);
  const { friends } = useClient();
  const query = useQuery("code", () => friends.code());
  const field = useRef<HTMLInputElement>(null);
  const [isAsking, setAsking] = useState(false);
  const copy = async () => {
    if (await copyField(field.current)) toast(t.copied);
  };
  return (
    <Loaded query={query}>
      {(code) => (
        <div className="friends-own-code">
          <p className="muted">{t.ownCodeNote}</p>
          <output aria-label={t.ownCode}>{code}</output>
          <TextInput
            ref={field}
            readOnly
            aria-label={t.ownLink}
            value={new URL(href("friends", "add", code), location.href).href}
          />
          <Button onClick={() => void copy()}>{t.copyLink}</Button>
          <Button variant="default" aria-expanded={isAsking} onClick={() => setAsking(true)}>
            {t.newCode}
          </Button>
          {isAsking && (
            <Confirm
              question={t.newCodeQuestion}
              action={t.replaceCode}
              onSubmit={() => friends.replaceCode().then(query.reload)}
              onClose={() => setAsking(false)}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}

/** Where a friend link leads. It asks first, since opening a link is no consent. */
export function FriendLinkPage({ code }: { code: string }) {
  const t = useMessages(messages);
  const request = useRequestByCode();
  const query = useQuery(code, ({ friends }) => friends.lookUp(code));
  const leave = () => navigate("friends");
  return (
    <Page title={t.addFriend}>
      <Loaded query={query}>
        {(player) => (
          <div className="panel friends-panel">
            <Form
              action={t.sendRequest}
              onSubmit={() => request(code).then(leave)}
              onCancel={leave}
            >
              <Player profile={player} />
              <p className="muted">{t.linkNote}</p>
            </Form>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
