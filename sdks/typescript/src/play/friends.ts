import type { Client as Stub } from "@connectrpc/connect";
import type {
  FriendService,
  FriendSettings,
  ListFriendsResponse,
} from "../gen/cardroom/v1/friends_pb.js";
import type { LeaderboardService, Standing } from "../gen/cardroom/v1/leaderboard_pb.js";
import { Refusal } from "../base/refusal.js";
import { Store } from "../base/store.js";
import type { Session } from "../account/session.js";
import type { PlayStream } from "./stream.js";

const MAX_AMONG = 200;
const RETRY_MS = 3_000;

type ListAmong = Stub<typeof LeaderboardService>["listAmong"];

interface Neighbours {
  leaderboard: { listAmong: ListAmong };
  session: Pick<Session, "profile">;
  stream: Pick<PlayStream, "listen">;
}

/** The player's friends and requests. Each change resolves once `list` shows it. */
export class Friends {
  /** Kept up to date while somebody follows it. */
  readonly list = new Store<ListFriendsResponse | undefined>(undefined);
  /** Why the last read failed, if it did. */
  readonly error = new Store<Refusal | undefined>(undefined);
  readonly #followers = new Set<symbol>();
  #reading: Promise<void> | undefined;
  #isStale = false;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly calls: Stub<typeof FriendService>,
    private readonly client: Neighbours,
  ) {
    client.stream.listen((event) => {
      if (event.case === "friendsChanged" || event.case === "catchUp") void this.#changed();
    });
    let playerId = this.#playerId();
    client.session.profile.subscribe(() => {
      if (playerId === this.#playerId()) return;
      playerId = this.#playerId();
      this.list.set(undefined);
      void this.#changed();
    });
  }

  /** Keeps `list` current, across reconnects. Returns the way to stop. */
  readonly follow = (): (() => void) => {
    const follower = Symbol();
    if (this.#followers.add(follower).size === 1) void this.refresh();
    return () => {
      this.#followers.delete(follower);
      if (this.#followers.size === 0) clearTimeout(this.#retry);
    };
  };

  /** Reads `list` again. It never throws: see `error`. */
  readonly refresh = (): Promise<void> => {
    this.#isStale = true;
    return (this.#reading ??= this.#readUntilCurrent());
  };

  /** The code by which others can ask to be the player's friend. */
  async code(): Promise<string> {
    return (await this.calls.getFriendCode({})).code;
  }

  async replaceCode(): Promise<string> {
    return (await this.calls.replaceFriendCode({ code: await this.code() })).code;
  }

  async lookUp(code: string) {
    return (await this.calls.lookUpFriendCode({ code })).player;
  }

  /** If that player has already asked, the answer has `friends`. */
  request(playerId: string) {
    const to = { case: "playerId", value: playerId } as const;
    return this.#shown(this.calls.sendFriendRequest({ to }));
  }

  requestByCode(code: string) {
    return this.#shown(this.calls.sendFriendRequest({ to: { case: "code", value: code } }));
  }

  async accept(playerId: string): Promise<void> {
    await this.#shown(this.calls.acceptFriendRequest({ playerId }));
  }

  /** The sender is not told. */
  async decline(playerId: string): Promise<void> {
    await this.#shown(this.calls.declineFriendRequest({ playerId }));
  }

  async cancel(playerId: string): Promise<void> {
    await this.#shown(this.calls.cancelFriendRequest({ playerId }));
  }

  async remove(playerId: string): Promise<void> {
    await this.#shown(this.calls.removeFriend({ playerId }));
  }

  async updateSettings(changes: Partial<Pick<FriendSettings, "requestsOff" | "appearOffline">>) {
    const { requestsOff, appearOffline } = changes;
    const updated = this.calls.updateFriendSettings({ requestsOff, appearOffline });
    return (await this.#shown(updated)).settings;
  }

  /** The player and their friends, ranked among themselves. Those not on the board are left out. */
  async board(board: Parameters<ListAmong>[0]["board"]): Promise<Standing[]> {
    const { friends } = await this.calls.listFriends({});
    const ids = [this.#playerId(), ...friends.map(({ player }) => player?.playerId ?? "")];
    const playerIds = ids.slice(0, MAX_AMONG);
    return (await this.client.leaderboard.listAmong({ board, playerIds })).standings;
  }

  /** The player's record against each friend with whom they have played for chips. */
  records() {
    return this.calls.listFriendRecords({});
  }

  #playerId(): string {
    return this.client.session.profile.get().playerId;
  }

  async #shown<T>(change: Promise<T>): Promise<T> {
    const answer = await change;
    await this.#changed();
    return answer;
  }

  async #changed(): Promise<void> {
    if (this.#followers.size > 0 && this.#playerId()) await this.refresh();
  }

  /** One read at a time, so that a burst of news costs two, and no older answer comes last. */
  async #readUntilCurrent(): Promise<void> {
    while (this.#isStale) {
      this.#isStale = false;
      clearTimeout(this.#retry);
      const playerId = this.#playerId();
      try {
        const list = await this.calls.listFriends({});
        if (!playerId || playerId === this.#playerId()) this.list.set(list);
        this.error.set(undefined);
      } catch (error) {
        const refusal = Refusal.from(error);
        this.error.set(refusal);
        if (refusal.retryAfterMs !== undefined && this.#followers.size > 0) {
          const waitMs = Math.max(refusal.retryAfterMs, RETRY_MS);
          this.#retry = setTimeout(() => void this.#changed(), waitMs);
        }
      }
    }
    this.#reading = undefined;
  }
}
