import type { Client as Stub } from "@connectrpc/connect";
import { Refusal } from "../base/refusal.js";
import { Store, until } from "../base/store.js";
import type { LobbyService } from "../gen/cardroom/v1/lobby_pb.js";
import {
  TicketStatus,
  type MatchmakingService,
  type Ticket,
} from "../gen/cardroom/v1/matchmaking_pb.js";
import type { PlayStream } from "./stream.js";

export interface QueueTerms {
  game: string;
  /** A name from `Client.queues`. The game's standard queue by default. */
  queue?: string;
  /** The queue's lowest by default. */
  stakeCents?: bigint;
  /** In a game played from a stack, its size. */
  stackCents?: bigint;
  /** Wait for people only. */
  declineBots?: boolean;
  /** Wait until every member of this party has asked for the same, and sit with them. */
  partyId?: string;
  /** Agree to an unranked table with a party of strangers. */
  acceptParties?: boolean;
}

export interface Standing {
  ticket?: Ticket;
  error?: unknown;
}

export interface Place {
  stopListening: () => void;
  /** Gives up the place, unless the player has been told of their table. It never throws. */
  leave: () => Promise<void>;
}

export interface QueueContext {
  lobby: Stub<typeof LobbyService>;
  matchmaking: Stub<typeof MatchmakingService>;
  stream: PlayStream;
  newKey: () => string;
}

/** The player's place in quick play's queues, followed across reconnects. */
export class Queue {
  // Until a ticket is cancelled, asking for the same again would return that very ticket.
  #lastWithdrawal = Promise.resolve();

  constructor(private readonly context: QueueContext) {}

  /** Joins a queue, in place of any other, and tells of each change until the ticket is final. */
  join(terms: () => QueueTerms | Promise<QueueTerms>, tell: (standing: Standing) => void): Place {
    const { matchmaking, stream } = this.context;
    const join = async () => this.#createTicket(await terms());
    let joined = this.#lastWithdrawal.then(join);
    let latest: Ticket | undefined;
    const note = (ticket?: Ticket) => {
      // The stream may repeat older news.
      if (latest && latest.status !== TicketStatus.WAITING) return;
      latest = ticket;
      tell({ ticket });
    };
    const fail = (error: unknown) => tell({ error });
    // If only the reply was lost, a ticket waits that this client knows nothing of.
    let unanswered = false;
    const failToJoin = (error: unknown) => {
      unanswered = Refusal.from(error).retryable;
      fail(error);
    };
    joined.then(note, failToJoin);

    const stopListening = stream.listen((event) => {
      if (event.case !== "ticket" && event.case !== "welcome") return;
      if (unanswered) {
        // Asking again gives that ticket, or one for the table that it led to.
        unanswered = false;
        joined = join();
        return void joined.then(note, failToJoin);
      }
      joined
        .then(async (own) => {
          if (event.case === "welcome") {
            note((await matchmaking.getTicket({ ticketId: own?.id })).ticket);
          } else if (event.value.id === own?.id) note(event.value);
        })
        .catch(fail);
    });

    const leave = () => {
      stopListening();
      if (latest && latest.status !== TicketStatus.WAITING) return Promise.resolve();
      // If that fails, the lobby shows any seat that the ticket led to.
      this.#lastWithdrawal = joined
        .catch(async () =>
          unanswered ? (await matchmaking.listTickets({})).tickets[0] : undefined,
        )
        .then((own) => own && this.#withdraw(own.id))
        .catch(() => undefined);
      return this.#lastWithdrawal;
    };
    return { stopListening, leave };
  }

  /** The id of the table at which the player has been seated. */
  findTable(terms: QueueTerms, onTicket?: (ticket: Ticket) => void, signal?: AbortSignal) {
    const { status } = this.context.stream;
    const standing = new Store<Standing>({});
    const place = this.join(
      () => terms,
      (now) => {
        standing.set(now);
        if (now.ticket) onTicket?.(now.ticket);
      },
    );
    const wake = () => standing.set({ ...standing.get() });
    signal?.addEventListener("abort", wake);
    return until([standing, status], () => {
      const { ticket, error } = standing.get();
      if (ticket?.tableId) return ticket.tableId;
      if (error) throw Refusal.from(error);
      if (ticket?.failure) throw Refusal.fromMessage(ticket.failure);
      if (signal?.aborted || ticket?.status === TicketStatus.CANCELLED) {
        throw Refusal.cancelled("The search for a table was cancelled.");
      }
      const { state, cause } = status.get();
      if (state === "stopped" && cause) throw cause;
    }).finally(() => {
      signal?.removeEventListener("abort", wake);
      return place.leave();
    });
  }

  async #createTicket(terms: QueueTerms): Promise<Ticket | undefined> {
    const { matchmaking, newKey } = this.context;
    const ask = async () =>
      (await matchmaking.createTicket({ ...terms, idempotencyKey: newKey() })).ticket;
    try {
      return await ask();
    } catch (error) {
      const { reason, metadata } = Refusal.from(error);
      if (reason !== "ALREADY_QUEUED") throw error;
      await matchmaking.cancelTicket({ ticketId: metadata.ticket_id });
      return ask();
    }
  }

  async #withdraw(ticketId: string): Promise<void> {
    const { lobby, matchmaking } = this.context;
    const { ticket } = await matchmaking.cancelTicket({ ticketId });
    // The match came first, and the player has walked away from it.
    if (ticket?.tableId) await lobby.leaveTable({ tableId: ticket.tableId });
  }
}
