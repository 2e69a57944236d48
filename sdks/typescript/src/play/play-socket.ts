import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import {
  ClientFrameSchema,
  ServerFrameSchema,
  type ServerFrame,
} from "../gen/cardroom/v1/play_pb.js";
import { Heartbeat, type Urgency } from "./heartbeat.js";
import { Refusal } from "../base/refusal.js";

const WELCOME_WITHIN_MS = 15_000;

export type FrameInit = MessageInitShape<typeof ClientFrameSchema>;

/** The part of a WebSocket that is used. A browser's fits, and so does that of the `ws` package. */
export interface Socket {
  binaryType: string;
  onopen: Handler;
  onmessage: Handler;
  onclose: Handler;
  onerror: Handler;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

// Each runtime has event types of its own, and `never` admits a handler of any of them.
type Handler = ((event: never) => void) | null;

/** One WebSocket, from `Hello` to its end, with heartbeats. */
export class PlaySocket {
  welcomed = false;
  /** It ended because nothing came, as on a network that has stopped carrying anything. */
  stalled = false;
  /** Resolves with why the socket ended. */
  readonly ended: Promise<Refusal>;
  /** Present from the welcome until the end. */
  heartbeat?: Heartbeat;
  readonly #socket: Socket;
  #resolve?: (cause: Refusal) => void;
  readonly #timer: ReturnType<typeof setTimeout>;

  constructor(
    socket: Socket,
    accessToken: string,
    urgency: () => Urgency,
    receive: (frame: ServerFrame) => void,
  ) {
    const hello = { accessToken, wantsHeartbeatReminders: true, wantsNews: true };
    const ping = () => this.send({ frame: { case: "ping", value: {} } });
    let helloAtMs = performance.now();
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#stall("The server did not answer."), WELCOME_WITHIN_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      helloAtMs = performance.now();
      this.send({ frame: { case: "hello", value: hello } });
    };
    socket.onclose = socket.onerror = () => this.drop("The connection was lost.");
    socket.onmessage = (message: { data: ArrayBuffer }) => {
      const frame = readFrame(message.data);
      if (!frame) return this.drop("The server sent a frame that can't be read.");
      this.heartbeat?.heard();
      if (frame.event.case === "goodbye") return this.#end(Refusal.fromMessage(frame.event.value));
      if (frame.event.case === "welcome") {
        this.welcomed = true;
        clearTimeout(this.#timer);
        this.heartbeat = new Heartbeat({
          periodMs: frame.event.value.heartbeatMs,
          roundTripMs: performance.now() - helloAtMs,
          urgency,
          ping,
          onStall: () => this.#stall("The server stopped answering."),
        });
      }
      // A hidden tab's timers may run only once a minute, but its messages are not delayed.
      if (frame.event.case === "heartbeatReminder") ping();
      receive(frame);
    };
  }

  send(frame: FrameInit): void {
    this.#socket.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, frame)));
    this.heartbeat?.sent();
  }

  drop(why: string): void {
    this.#end(Refusal.unavailable(why));
  }

  #stall(why: string): void {
    this.stalled = true;
    this.drop(why);
  }

  #end(cause: Refusal): void {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.heartbeat?.stop();
    this.heartbeat = undefined;
    this.welcomed = false;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // Node throws an error event that nothing listens for.
    socket.onerror = () => undefined;
    socket.close();
    this.#resolve?.(cause);
  }
}

function readFrame(data: ArrayBuffer): ServerFrame | undefined {
  try {
    return fromBinary(ServerFrameSchema, new Uint8Array(data));
  } catch {
    return undefined;
  }
}
