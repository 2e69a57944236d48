import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient, type Client as Stub } from "@connectrpc/connect";
import { AccountService } from "./gen/cardroom/v1/account_pb.js";
import { BrandService } from "./gen/cardroom/v1/brand_pb.js";
import { FriendService } from "./gen/cardroom/v1/friends_pb.js";
import { HistoryService } from "./gen/cardroom/v1/history_pb.js";
import { InboxService } from "./gen/cardroom/v1/inbox_pb.js";
import type { Review } from "./gen/cardroom/v1/review_pb.js";
import { LeaderboardService } from "./gen/cardroom/v1/leaderboard_pb.js";
import { LobbyService, type QueueInfo } from "./gen/cardroom/v1/lobby_pb.js";
import { LooksService } from "./gen/cardroom/v1/looks_pb.js";
import { MatchmakingService, type Ticket } from "./gen/cardroom/v1/matchmaking_pb.js";
import { PartyService } from "./gen/cardroom/v1/party_pb.js";
import type { Profile } from "./gen/cardroom/v1/profile_pb.js";
import { TableKind, type TableConfigSchema } from "./gen/cardroom/v1/table_pb.js";
import { TournamentService, type TournamentEntry } from "./gen/cardroom/v1/tournament_pb.js";
import { WalletService, type Balance } from "./gen/cardroom/v1/wallet_pb.js";
import { DealLog } from "./deals/seen.js";
import type { KeyBackup } from "./account/key-backup.js";
import { savingFirst } from "./account/saving-first.js";
import { Friends } from "./play/friends.js";
import { Mutes } from "./play/mutes.js";
import { Identities, type IdentityProof } from "./account/identities.js";
import { Inbox } from "./play/inbox.js";
import { Notices } from "./account/notices.js";
import type { Socket } from "./play/play-socket.js";
import { Http } from "./base/http.js";
import { newKey, systemRandomBytes, type RandomBytes } from "./base/random.js";
import { Refusal } from "./base/refusal.js";
import { checkedHand, type FinishedHand } from "./play/finished-hands.js";
import { Presence } from "./play/presence.js";
import { Parties } from "./play/party.js";
import { Queue, type QueueTerms } from "./play/queue.js";
import type { RestoreOptions, RestoreProof } from "./account/restores.js";
import { Session } from "./account/session.js";
import type { KeyValueStorage } from "./base/storage.js";
import { Store } from "./base/store.js";
import { PlayStream } from "./play/stream.js";
import { TableWatch } from "./play/table-watch.js";
import { signedTransport } from "./account/transport.js";
import { Entries } from "./tournaments/entries.js";
import { TournamentFeed } from "./tournaments/feed.js";
import { playTournament, type ChooseMove, type PlayTournamentOptions } from "./tournaments/play.js";
import { TournamentWatch } from "./tournaments/watch.js";

export interface ClientOptions {
  /** The room's HTTP address, such as "http://127.0.0.1:8080". */
  url: string;
  /** Keeps the device key, which is the player's account, and the evidence of deals. */
  storage: KeyValueStorage;
  /** `crypto.getRandomValues` by default. It must be a secure source. */
  randomBytes?: RandomBytes;
  /** The global `fetch` by default. */
  fetch?: typeof fetch;
  /** The global `WebSocket` by default. */
  openSocket?: (url: string) => Socket;
  keyBackup?: KeyBackup;
}

export interface QuickPlayOptions extends Omit<QueueTerms, "game"> {
  /** Hears of the ticket, which says when bots will fill the table, and of each change to it. */
  onTicket?: (ticket: Ticket) => void;
  /** Aborting leaves the queue. */
  signal?: AbortSignal;
}

export type PracticeOptions = Pick<
  MessageInitShape<typeof TableConfigSchema>,
  "stakeCents" | "turnSeconds" | "chairCount" | "options" | "botLevel"
>;

export function baseUrlOf(url: string): string {
  if (!/^https?:\/\/[^/]/.test(url)) {
    throw new TypeError(`A room's url starts with http:// or https://, unlike "${url}".`);
  }
  return url.replace(/\/$/, "");
}

/** One player's connection to a room. Calls sign in as needed, and throw only `Refusal`. */
export class Client {
  readonly account: Stub<typeof AccountService>;
  readonly brand: Stub<typeof BrandService>;
  readonly history: Stub<typeof HistoryService>;
  readonly leaderboard: Stub<typeof LeaderboardService>;
  readonly lobby: Stub<typeof LobbyService>;
  readonly looks: Stub<typeof LooksService>;
  readonly matchmaking: Stub<typeof MatchmakingService>;
  readonly tournaments: Stub<typeof TournamentService>;
  readonly wallet: Stub<typeof WalletService>;
  readonly session: Session;
  readonly stream: PlayStream;
  readonly presence: Presence;
  readonly party: Parties;
  readonly queue: Queue;
  readonly entries: Entries;
  readonly tournamentFeed: TournamentFeed;
  readonly deals: DealLog;
  readonly friends: Friends;
  readonly notices: Notices;
  readonly inbox: Inbox;
  readonly identities: Identities;
  /** Kept up to date while the stream runs. */
  readonly balance = new Store<Balance | undefined>(undefined);
  readonly #storage: KeyValueStorage;
  readonly #randomBytes: RandomBytes;

  constructor(options: ClientOptions) {
    const { storage, openSocket, keyBackup, randomBytes = systemRandomBytes } = options;
    // A runtime that has no secure source is told now, and not in the middle of signing in.
    randomBytes(1);
    const baseUrl = baseUrlOf(options.url);
    const http = new Http(baseUrl, options.fetch ?? ((...args) => fetch(...args)));
    const plain = http.transport;
    this.session = new Session(savingFirst(plain, storage), storage, keyBackup, randomBytes);
    const transport = signedTransport(plain, this.session);
    this.account = createClient(AccountService, transport);
    this.brand = createClient(BrandService, transport);
    this.history = createClient(HistoryService, transport);
    this.leaderboard = createClient(LeaderboardService, transport);
    this.lobby = createClient(LobbyService, transport);
    this.looks = createClient(LooksService, transport);
    this.matchmaking = createClient(MatchmakingService, transport);
    this.tournaments = createClient(TournamentService, transport);
    this.wallet = createClient(WalletService, transport);
    this.deals = new DealLog(storage);
    this.notices = new Notices(this.history);
    this.identities = new Identities(plain);
    this.#storage = storage;
    this.#randomBytes = randomBytes;

    const playUrl = `${baseUrl.replace(/^http/, "ws")}/v1/play`;
    const connect = () => openSocket?.(playUrl) ?? new WebSocket(playUrl);
    this.stream = new PlayStream(connect, this.session, http, randomBytes);
    this.presence = new Presence(this.stream);
    this.inbox = new Inbox(createClient(InboxService, transport), this.stream);
    this.queue = new Queue(this);
    this.friends = new Friends(createClient(FriendService, transport), this);
    this.entries = new Entries(this.tournaments, this.stream);
    this.tournamentFeed = new TournamentFeed(this.stream);
    this.party = new Parties(createClient(PartyService, transport), this);
    this.stream.listen((event) => {
      if (event.case === "welcome") this.refreshBalance();
      if (event.case === "balance") this.#noteBalance(event.value);
    });
    let playerId = "";
    this.session.profile.subscribe(() => {
      const previousId = playerId;
      playerId = this.session.profile.get().playerId;
      if (!previousId || previousId === playerId) return;
      // The balance was the previous player's, and so were the commands that await an answer.
      this.entries.forget();
      this.balance.set(undefined);
      this.inbox.forget();
      this.notices.forget();
      this.party.forget();
      if (this.stream.status.get().state === "stopped") return;
      this.stream.stop();
      this.stream.start();
    });
  }

  /** Signs in, as a new guest if this device has no key, and keeps the play stream open. */
  start(): void {
    this.stream.start();
  }

  /** Like `start`, but resolves once the stream is open, and throws if it can't be opened. */
  async connect(): Promise<Profile> {
    const wasStopped = this.stream.status.get().state === "stopped";
    this.start();
    try {
      await this.stream.opened();
    } catch (error) {
      if (wasStopped) this.stop();
      throw error;
    }
    return this.session.profile.get();
  }

  /** Closes the play stream. The player keeps their chairs. */
  stop(): void {
    this.stream.stop();
  }

  /** An idempotency key, for a call that takes one. */
  readonly newKey = (): string => newKey(this.#randomBytes);

  /** A game's quick-play queues. Pass one's name to `quickPlay`. */
  async queues(game: string): Promise<QueueInfo[]> {
    const info = (await this.lobby.listGames({})).games.find(({ id }) => id === game);
    if (!info) throw new Refusal("UNKNOWN_GAME", `This room doesn't host "${game}".`);
    return info.queues;
  }

  /** Queues for a table, waits to be seated, and follows it. Bots fill it if people don't. */
  async quickPlay(game: string, options: QuickPlayOptions = {}): Promise<TableWatch> {
    const { onTicket, signal, ...terms } = options;
    await this.connect();
    return this.#follow(await this.queue.findTable({ game, ...terms }, onTicket, signal));
  }

  /** Opens a table against bots, with demo chips and hints, and follows it. */
  async practice(game: string, options: PracticeOptions = {}): Promise<TableWatch> {
    await this.connect();
    const { table } = await this.lobby.createTable({
      idempotencyKey: this.newKey(),
      config: { ...options, game, kind: TableKind.PRACTICE },
      fillWithBots: true,
    });
    return this.#follow(table?.id ?? "");
  }

  /** Lets a friend in to a table at which you sit, and tells them so in their inbox. */
  async inviteFriend(tableId: string, playerId: string): Promise<void> {
    await this.lobby.inviteFriend({ idempotencyKey: this.newKey(), tableId, playerId });
  }

  /** Follows a table, as a player if you sit there. Keep one watch a table, and close it. */
  watch(tableId: string): TableWatch {
    const playerId = () => this.session.profile.get().playerId;
    return new TableWatch(tableId, {
      stream: this.stream,
      deals: this.deals,
      mutes: new Mutes(this.#storage, playerId(), tableId),
      randomBytes: this.#randomBytes,
      playerId,
      listChat: async () => (await this.history.listChat({ tableId })).messages,
      leave: (afterHand) => this.lobby.leaveTable({ tableId, afterHand }),
      checkHand: (game, handId) => this.checkHand(game, handId),
    });
  }

  /** Follows a tournament, your entry in it and its standings. Start the stream too, and close it. */
  watchTournament(tournamentId: string): TournamentWatch {
    return new TournamentWatch(tournamentId, this);
  }

  /**
   * Plays a tournament that you have entered, at table after table, and returns your entry once
   * you are out or it has ended.
   */
  async playTournament(
    tournamentId: string,
    choose: ChooseMove,
    options: PlayTournamentOptions = {},
  ): Promise<TournamentEntry> {
    await this.connect();
    return playTournament(this, tournamentId, choose, options);
  }

  /** Fetches a finished hand and checks its deal against what this device saw of it. */
  async checkHand(game: string, handId: string): Promise<FinishedHand> {
    const { hand } = await this.history.getHand({ game, handId });
    if (!hand) throw new Refusal("INTERNAL", "The server sent no hand.");
    return checkedHand(handId, hand, this.session.profile.get().playerId, this.deals);
  }

  /** Your decisions in a finished hand, beside the `hard` bot's. Waits until it is ready. */
  async reviewHand(game: string, handId: string): Promise<Review> {
    for (;;) {
      const { review } = await this.history.getReview({ game, handId });
      if (review) return review;
    }
  }

  /** Moves this device to another account. Show `session.restores.previousGuests` afterwards. */
  async restore(proof: RestoreProof, options?: RestoreOptions): Promise<void> {
    // The server is about to end the old session, which must not be taken for a sign-out.
    this.stream.stop();
    try {
      await this.session.restore(proof, options);
    } finally {
      // A failure must not make a guest on a device that had no account.
      if (this.session.ended.get() || !this.session.isVisitor()) this.stream.start();
    }
  }

  /** As `restore`, to the account that has this identity. If none has, it makes one. */
  signIn(identity: IdentityProof, options: RestoreOptions & { displayName?: string } = {}) {
    const { displayName, ...rest } = options;
    return this.restore({ identity, displayName }, rest);
  }

  /** After the session has ended: leaves its account behind, and becomes a new guest. */
  startAfresh(): void {
    this.stream.stop();
    this.session.forget();
    this.stream.start();
  }

  /** Asking also books the daily top-up, if one is due. */
  refreshBalance(): void {
    this.wallet.getBalance({}).then(
      ({ balance }) => balance && this.#noteBalance(balance),
      // The stream brings the next change anyway.
      () => undefined,
    );
  }

  async #follow(tableId: string): Promise<TableWatch> {
    const watch = this.watch(tableId);
    await watch.until(() => true);
    return watch;
  }

  #noteBalance(balance: Balance): void {
    if (balance.version >= (this.balance.get()?.version ?? 0n)) this.balance.set(balance);
  }
}
