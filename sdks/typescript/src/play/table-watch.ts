import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { ChatMessage } from "../gen/cardroom/v1/chat_pb.js";
import {
  TextViewSchema,
  type Move,
  type MoveSchema,
  type TextView,
} from "../gen/cardroom/v1/game_pb.js";
import { HandPhase, type Decision, type HandResult } from "../gen/cardroom/v1/hand_pb.js";
import type { Answer, ServerFrame } from "../gen/cardroom/v1/play_pb.js";
import type { TableUpdate } from "../gen/cardroom/v1/update_pb.js";
import type { DealLog } from "../deals/seen.js";
import { checkedHand, FinishedHands, type FinishedHand } from "./finished-hands.js";
import type { Mutes } from "./mutes.js";
import { playHand } from "./play-hand.js";
import { newKey, toHex, type RandomBytes } from "../base/random.js";
import { Refusal } from "../base/refusal.js";
import { Store, until, type Falsy } from "../base/store.js";
import type { Action, PlayStream } from "./stream.js";
import { applyUpdate, type TableState } from "./table-state.js";

const ENTROPY_BYTES = 32;
const KEPT_CHAT_LINES = 200;

export type MoveInit = MessageInitShape<typeof MoveSchema>;

/** What a watch needs of its client. */
export interface WatchContext {
  stream: PlayStream;
  deals: DealLog;
  mutes: Mutes;
  randomBytes: RandomBytes;
  playerId: () => string;
  listChat: () => Promise<ChatMessage[]>;
  leave: (afterHand: boolean) => Promise<unknown>;
  checkHand: (game: string, handId: string) => Promise<FinishedHand>;
}

/** One table, kept up to date across reconnects. It adds entropy to each deal that you are in. */
export class TableWatch {
  /** Absent until the first snapshot. */
  readonly state = new Store<TableState | undefined>(undefined);
  /** The last hand that ended during this watch, with the check of its deal. */
  readonly finished: Store<FinishedHand | undefined>;
  readonly chat = new Store<ChatMessage[]>([]);
  /** Those whom `mute` has silenced. */
  readonly mutedIds: Store<string[]>;
  /** Why the updates have stopped for good, such as TABLE_CLOSED. */
  readonly ended = new Store<Refusal | undefined>(undefined);
  readonly #stopListening: () => void;
  readonly #context: WatchContext;
  readonly #hands: FinishedHands;
  /** Like `ended`, but `close` sets it too. */
  readonly #over = new Store<Refusal | undefined>(undefined);
  #catchingUp = false;
  #closed = false;
  #confirmsHands = false;
  #isAskingToConfirm = false;
  #commitmentNotedHandId = "";
  #cardsNotedHandId = "";

  constructor(
    readonly tableId: string,
    context: WatchContext,
  ) {
    const { stream, deals, mutes, playerId, checkHand } = context;
    const check = (result: HandResult) => checkedHand(result.handId, result, playerId(), deals);
    this.#context = context;
    this.#hands = new FinishedHands({ check, fetch: checkHand });
    this.finished = this.#hands.last;
    this.mutedIds = mutes.ids;
    this.#stopListening = stream.listen((event) => this.#onEvent(event));
    if (stream.status.get().state === "open") void this.#catchUp();
  }

  send(action: Action): Promise<Answer> {
    return this.#context.stream.send(this.tableId, action);
  }

  /** Answers a decision, with a message or in text. Once this resolves, the move is on disk. */
  act(decision: Decision, move: MoveInit | string): Promise<Answer> {
    const value = typeof move === "string" ? { decision, moveText: move } : { decision, move };
    return this.send({ case: "act", value });
  }

  /** The condition's first true value. Throws if the watch or the client stops first. */
  until<T>(condition: (state: TableState) => T | Falsy): Promise<T> {
    const { status } = this.#context.stream;
    return until([this.state, this.#hands.isBehind, this.#over, status], () => {
      const state = this.state.get();
      // A result comes before the turn, or the loss of a chair, that followed it.
      const value = state && !this.#hands.isBehind.get() && condition(state);
      const { state: link, cause } = status.get();
      const end = this.#over.get() ?? (link === "stopped" ? cause : undefined);
      if (!value && end) throw end;
      return value;
    });
  }

  /** Resolves when you have a move to make. */
  nextTurn(): Promise<Decision> {
    return this.until(({ you }) => you?.decision);
  }

  /**
   * Answers each of your decisions with `choose`, until a hand that you were dealt into has ended.
   * Throws `DealNotVerified` if its deal fails the check, and a `Refusal` if you can't be dealt in.
   */
  playHand(
    choose: (state: TableState) => MoveInit | string | Promise<MoveInit | string>,
  ): Promise<FinishedHand> {
    const answer = async (decision: Decision, state: TableState) =>
      this.act(decision, await choose(state));
    return playHand(this, this.#context.playerId, answer);
  }

  /** What a strong bot would do now. Refused with HINTS_OFF unless the table gives hints. */
  async hint(): Promise<Move> {
    const { hint } = await this.send({ case: "askHint", value: {} });
    if (!hint) throw new Refusal("INTERNAL", "The server sent no hint.");
    return hint;
  }

  /** The hand under way in English, with your legal moves. It is empty between hands. */
  async textView(): Promise<TextView> {
    const { textView } = await this.send({ case: "askTextView", value: {} });
    return textView ?? create(TextViewSchema);
  }

  async say(text: string): Promise<void> {
    await this.send({ case: "chat", value: { text } });
  }

  /** Gives up your chair. A bot finishes your hand, unless `afterHand`. The updates go on. */
  async leave({ afterHand = false } = {}): Promise<void> {
    await this.#context.leave(afterHand);
  }

  /** From now on, whenever you have a chair here, each next deal waits for your `ready`. */
  confirmHands(): void {
    this.#confirmsHands = true;
    this.#keepConfirming();
  }

  /** Asks for the hand that follows this one, which must be the table's last. */
  ready(afterHandId: string): Promise<Answer> {
    return this.send({ case: "ready", value: { afterHandId } });
  }

  /** In a tournament, takes back your moves after you have missed a turn. */
  async comeBack(): Promise<void> {
    await this.send({ case: "sitOut", value: { sittingOut: false } });
  }

  /** Stops a player's chat from reaching you at this table, or lets it again. */
  async mute(playerId: string, muted: boolean): Promise<void> {
    await this.send({ case: "mute", value: { playerId, muted } });
    this.#context.mutes.note(playerId, muted);
    if (!muted) this.#addChat(await this.#context.listChat().catch(() => []));
  }

  /** As the owner: unseats somebody after their hand, and bars them. The code changes too. */
  async removePlayer(playerId: string): Promise<void> {
    await this.send({ case: "removePlayer", value: { playerId } });
  }

  /** As the owner: lets a removed player in again. */
  async readmitPlayer(playerId: string): Promise<void> {
    await this.send({ case: "readmitPlayer", value: { playerId } });
  }

  /** As the owner: shuts out everyone who has no chair. `lobby.getTable` gives the new code. */
  async replaceInvitationCode(): Promise<void> {
    await this.send({ case: "replaceInvitationCode", value: {} });
  }

  /** As the owner: lets nobody else in, and nobody take a chair. */
  async lock(locked = true): Promise<void> {
    await this.send({ case: "lockTable", value: { locked } });
  }

  /** As the owner: says whether guests who have no chair may watch. */
  async allowSpectators(allowed: boolean): Promise<void> {
    await this.send({ case: "allowSpectators", value: { allowed } });
  }

  /** As the owner: makes another person at the table its owner. */
  async handOver(playerId: string): Promise<void> {
    await this.send({ case: "handOver", value: { playerId } });
  }

  /** Stops the updates. It doesn't give up a chair. */
  close(): void {
    this.#stop();
    this.#over.set(Refusal.cancelled("The table is no longer watched."));
    this.#context.stream.withdrawConsent(this.tableId);
    // A new connection starts with no watches, so this is never worth sending again.
    const action = { case: "unwatch", value: {} } as const;
    const command = { id: newKey(this.#context.randomBytes), tableId: this.tableId, action };
    this.#context.stream.sendFrame({ frame: { case: "command", value: command } });
  }

  #onEvent(event: ServerFrame["event"]): void {
    if (event.case === "welcome") void this.#catchUp();
    if (!event.value || !("tableId" in event.value) || event.value.tableId !== this.tableId) return;
    if (event.case === "update") this.#receive(event.value);
    if (event.case === "chat") this.#addChat([event.value]);
    if (event.case === "watchEnded" && event.value.cause) {
      this.#end(Refusal.fromMessage(event.value.cause));
    }
  }

  async #catchUp(): Promise<void> {
    this.#catchingUp = true;
    try {
      await this.send({ case: "watch", value: { lastSequence: this.state.get()?.sequence } });
      this.#catchingUp = false;
      this.#addChat(await this.#context.listChat().catch(() => []));
    } catch (error) {
      const refusal = Refusal.from(error);
      // The next "welcome" watches again.
      if (this.#closed || this.#context.stream.status.get().state !== "open") return;
      if (!refusal.retryable) return this.#end(refusal);
      setTimeout(() => this.#closed || void this.#catchUp(), refusal.retryAfterMs);
    }
  }

  #receive(update: TableUpdate): void {
    const before = this.state.get();
    if (!update.snapshot) {
      if (!before || update.sequence <= before.sequence) return;
      if (update.sequence > before.sequence + 1n) {
        if (!this.#catchingUp) void this.#catchUp();
        return;
      }
    }
    const state = applyUpdate(before, update);
    this.#noteCommitment(state);
    this.#noteOwnCards(state);
    this.#context.stream.setPlaying(state.you?.seat !== undefined, this);
    this.#hands.follow(before, state);
    this.state.set(state);
    this.#keepConfirming();
    if (state.table.closed) this.#end(new Refusal("TABLE_CLOSED", "The table has closed."));
  }

  /** The server forgets the choice with each `JoinTable`. */
  #keepConfirming(): void {
    const { you, table } = this.state.get() ?? {};
    if (table?.tournamentId) return; // it waits for nobody
    if (!this.#confirmsHands || !you || you.confirmsHands || this.#isAskingToConfirm) return;
    this.#isAskingToConfirm = true;
    this.send({ case: "confirmHands", value: { enabled: true } })
      .catch(() => undefined) // the next update asks again
      .finally(() => (this.#isAskingToConfirm = false));
  }

  /** Keeps the commitment before any entropy is sent: that order is what makes it a proof. */
  #noteCommitment({ hand, you }: TableState): void {
    if (!hand?.commitment.length || hand.id === this.#commitmentNotedHandId) return;
    this.#commitmentNotedHandId = hand.id;
    const seen = { handId: hand.id, commitment: toHex(hand.commitment), seat: you?.seat };
    this.#context.deals.note(seen);
    if (hand.phase !== HandPhase.SHUFFLING || you?.seat === undefined) return;
    if (this.#context.deals.get(hand.id)?.entropy) return;
    const entropy = this.#context.randomBytes(ENTROPY_BYTES);
    this.send({ case: "addEntropy", value: { handId: hand.id, entropy } }).then(
      () => this.#context.deals.note({ ...seen, entropy: toHex(entropy) }),
      // It came late, or another tab's came first: the deal goes on without it.
      () => undefined,
    );
  }

  #noteOwnCards({ hand, you }: TableState): void {
    const view = you?.view?.game;
    if (!hand || hand.id === this.#cardsNotedHandId || !view?.case || view.case === "other") return;
    const own = "faceDownCards" in view.value ? view.value.faceDownCards : view.value.cards;
    if (own.length === 0) return;
    this.#cardsNotedHandId = hand.id;
    const cards = own.map(({ rank, suit }) => ({ rank, suit }));
    this.#context.deals.note({ handId: hand.id, commitment: toHex(hand.commitment), cards });
  }

  #addChat(lines: ChatMessage[]): void {
    if (lines.length === 0) return;
    const byNumber = new Map([...this.chat.get(), ...lines].map((line) => [line.number, line]));
    const all = [...byNumber.values()].sort((a, b) => Number(a.number - b.number));
    this.chat.set(all.slice(-KEPT_CHAT_LINES));
  }

  #end(cause: Refusal): void {
    this.#stop();
    void this.#hands.end(this.state.get()).then(() => {
      this.ended.set(cause);
      this.#over.set(cause);
    });
  }

  #stop(): void {
    this.#closed = true;
    this.#stopListening();
    this.#context.stream.setPlaying(false, this);
  }
}
