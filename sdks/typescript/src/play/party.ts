import type { Client as Stub } from "@connectrpc/connect";
import { Refusal } from "../base/refusal.js";
import { Store } from "../base/store.js";
import { TicketStatus, type Ticket } from "../gen/cardroom/v1/matchmaking_pb.js";
import type { Party, PartyInvitation, PartyService } from "../gen/cardroom/v1/party_pb.js";
import type { QueueContext, QueueTerms } from "./queue.js";

export interface PartyState {
  party?: Party;
  /** Newest first. Absent until the first answer. */
  invitations?: PartyInvitation[];
  /** Why the latest read failed. The rest is then from the one before. */
  error?: Refusal;
}

const isWaiting = (ticket?: Ticket) => ticket?.status === TicketStatus.WAITING;

/** The player's party. It is seated once each member has called `ready` with the same terms. */
export class Parties {
  /** Kept up to date while you `follow`. */
  readonly state = new Store<PartyState>({});
  /** The player's latest ticket for a party, likewise. Once matched, it names their table. */
  readonly ticket = new Store<Ticket | undefined>(undefined);
  #lastRead = 0;

  constructor(
    readonly calls: Stub<typeof PartyService>,
    private readonly context: Omit<QueueContext, "lobby">,
  ) {}

  /** Returns the way to stop. */
  follow(): () => void {
    const { stream } = this.context;
    if (stream.status.get().state === "open") void this.refresh();
    return stream.listen((event) => {
      if (event.case === "catchUp" || event.case === "partyChanged") void this.refresh();
      if (event.case === "ticket" && event.value.id === this.ticket.get()?.id) {
        this.#note(event.value);
      }
    });
  }

  /** Reads the party now. It never throws: see `PartyState.error`. */
  async refresh(): Promise<void> {
    const read = ++this.#lastRead;
    const held = this.ticket.get();
    try {
      const { party, invitations, ticket } = await this.calls.getParty({});
      const latest = ticket ?? (held && isWaiting(held) ? await this.#fetch(held) : undefined);
      if (read !== this.#lastRead) return;
      this.state.set({ party, invitations });
      if (latest) this.#note(latest);
    } catch (error) {
      if (read !== this.#lastRead) return;
      this.state.set({ ...this.state.get(), error: Refusal.from(error) });
    }
  }

  /** Invites a friend. A player who has no party becomes the leader of a new one. */
  invite(playerId: string): Promise<void> {
    return this.#change(this.calls.inviteToParty({ playerId }));
  }

  /** Accepts an invitation. It stakes no chips. */
  join(partyId: string): Promise<void> {
    return this.#change(this.calls.joinParty({ partyId }));
  }

  /** Leaves a party, or declines its invitation. */
  leave(partyId: string): Promise<void> {
    return this.#change(this.calls.leaveParty({ partyId }));
  }

  /** For the leader: removes a member, or withdraws an invitation. */
  remove(partyId: string, playerId: string): Promise<void> {
    return this.#change(this.calls.removeFromParty({ partyId, playerId }));
  }

  /** Agrees to play for chips on these terms, which must be the party's `search` if it has one. */
  async ready(terms: QueueTerms & { partyId: string }): Promise<void> {
    const { matchmaking, newKey } = this.context;
    const { ticket } = await matchmaking.createTicket({ ...terms, idempotencyKey: newKey() });
    if (ticket) this.#note(ticket);
    await this.refresh();
  }

  /** Takes the whole party out of the queue, unless a match comes first. */
  async cancel(): Promise<void> {
    const ticketId = this.ticket.get()?.id;
    if (ticketId) await this.#change(this.context.matchmaking.cancelTicket({ ticketId }));
  }

  /** When the device has changed to another account. */
  forget(): void {
    this.#lastRead++;
    this.state.set({});
    this.ticket.set(undefined);
  }

  async #change(call: Promise<unknown>): Promise<void> {
    await call.finally(() => this.refresh());
  }

  async #fetch({ id }: Ticket): Promise<Ticket | undefined> {
    try {
      return (await this.context.matchmaking.getTicket({ ticketId: id })).ticket;
    } catch (error) {
      if (Refusal.from(error).reason !== "NOT_FOUND") throw error;
      // It ended long ago, or a backup was restored.
      if (this.ticket.get()?.id === id) this.ticket.set(undefined);
    }
  }

  #note(ticket: Ticket): void {
    const held = this.ticket.get();
    // An answer may be older than what the stream has brought.
    if (held?.id !== ticket.id || isWaiting(held)) this.ticket.set(ticket);
  }
}
