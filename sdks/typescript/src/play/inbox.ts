import type { Client as Stub } from "@connectrpc/connect";
import type { InboxChange, InboxMessage, InboxService } from "../gen/cardroom/v1/inbox_pb.js";
import { Store } from "../base/store.js";
import type { PlayStream } from "./stream.js";

const PAGE_SIZE = 100;
const RETRY_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Change = Pick<InboxChange, "added" | "removedIds">;

function applied(messages: InboxMessage[], { added, removedIds }: Change): InboxMessage[] {
  const fresh = added.filter(({ id }) => !messages.some((each) => each.id === id));
  return [...fresh.reverse(), ...messages].filter(({ id }) => !removedIds.includes(id));
}

/** The messages that wait for the player, kept up to date while the stream runs. */
export class Inbox {
  /** Newest first. */
  readonly unread = new Store<InboxMessage[]>([]);
  /** The changes since the read that is under way began. Its answer may be older than they are. */
  #heard?: Change[];
  #retry?: ReturnType<typeof setTimeout>;
  #expiry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly calls: Stub<typeof InboxService>,
    private readonly stream: Pick<PlayStream, "listen" | "status" | "serverTimeMs">,
  ) {
    stream.listen((event) => {
      if (event.case === "catchUp") this.#catchUp();
      if (event.case === "inbox") this.#apply(event.value);
    });
    stream.status.subscribe(() => {
      if (this.#isRunning()) return;
      clearTimeout(this.#retry);
      clearTimeout(this.#expiry);
    });
  }

  /** Reads the inbox now. A running stream does so by itself whenever it may have missed news. */
  async refresh(): Promise<InboxMessage[]> {
    const heard: Change[] = (this.#heard = []);
    const messages: InboxMessage[] = [];
    try {
      let pageToken = "";
      do {
        const page = await this.calls.listInbox({ pageSize: PAGE_SIZE, pageToken });
        messages.push(...page.messages);
        pageToken = page.nextPageToken;
      } while (pageToken);
      const unread = heard.reduce(applied, messages);
      if (this.#heard === heard) this.#show(unread);
      return unread;
    } finally {
      if (this.#heard === heard) this.#heard = undefined;
    }
  }

  /** Takes messages out of the inbox. It doesn't answer a request or an invitation. */
  async markRead(...ids: string[]): Promise<void> {
    for (let start = 0; start < ids.length; start += PAGE_SIZE) {
      const messageIds = ids.slice(start, start + PAGE_SIZE);
      await this.calls.markRead({ messageIds });
      this.#apply({ added: [], removedIds: messageIds });
    }
  }

  /** When the device has changed to another account. */
  forget(): void {
    this.#heard = undefined;
    this.#show([]);
  }

  #catchUp(): void {
    clearTimeout(this.#retry);
    this.refresh().catch(() => {
      clearTimeout(this.#retry);
      if (this.#isRunning()) this.#retry = setTimeout(() => this.#catchUp(), RETRY_MS);
    });
  }

  #apply(change: Change): void {
    this.#heard?.push(change);
    this.#show(applied(this.unread.get(), change));
  }

  #show(messages: InboxMessage[]): void {
    const nowMs = this.stream.serverTimeMs();
    const leftMs = ({ expiresAtMs }: InboxMessage) => (Number(expiresAtMs) || Infinity) - nowMs;
    const live = messages.filter((message) => leftMs(message) > 0);
    const nextMs = Math.min(...live.map(leftMs));
    clearTimeout(this.#expiry);
    if (nextMs < Infinity && this.#isRunning()) {
      const delayMs = Math.min(nextMs, LONGEST_TIMER_MS);
      this.#expiry = setTimeout(() => this.#show(this.unread.get()), delayMs);
    }
    this.unread.set(live);
  }

  #isRunning(): boolean {
    return this.stream.status.get().state !== "stopped";
  }
}
