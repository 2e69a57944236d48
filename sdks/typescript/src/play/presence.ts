import type { FriendPresence, PresenceUpdate } from "../gen/cardroom/v1/presence_pb.js";
import { Store } from "../base/store.js";
import type { PlayStream } from "./stream.js";

/** Where the player's friends are. It costs the room nothing until somebody follows it. */
export class Presence {
  /** The friends who are online, by id. Undefined while that is not known. */
  readonly online = new Store<ReadonlyMap<string, FriendPresence> | undefined>(undefined);
  readonly #followers = new Set<symbol>();

  constructor(private readonly stream: Pick<PlayStream, "listen" | "sendFrame" | "status">) {
    stream.listen((event) => {
      if (this.#followers.size === 0) return;
      if (event.case === "welcome") this.#announce();
      if (event.case === "presence") this.#apply(event.value);
    });
    stream.status.subscribe(() => {
      if (stream.status.get().state !== "open") this.online.set(undefined);
    });
  }

  /** Keeps `online` current, across reconnects. Returns the way to stop. */
  readonly follow = (): (() => void) => {
    const follower = Symbol();
    if (this.#followers.add(follower).size === 1) this.#announce();
    return () => {
      if (!this.#followers.delete(follower) || this.#followers.size > 0) return;
      this.#announce();
      this.online.set(undefined);
    };
  };

  #announce(): void {
    const enabled = this.#followers.size > 0;
    this.stream.sendFrame({ frame: { case: "followPresence", value: { enabled } } });
  }

  #apply({ snapshot, friends }: PresenceUpdate): void {
    const known = snapshot ? [] : this.online.get();
    if (!known) return;
    const online = new Map<string, FriendPresence>(known);
    for (const friend of friends) {
      if (friend.online) online.set(friend.playerId, friend);
      else online.delete(friend.playerId);
    }
    this.online.set(online);
  }
}
