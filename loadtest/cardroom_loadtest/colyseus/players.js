// node players.js PORT TABLES THINK_MS SECONDS
// Plays against server.js on loopback with Colyseus's own client, checks every update, and prints
// one JSON object whose fields are named like those of `cardroom loadtest`.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { DECK, HOST, SEATS } from "./cards.js";

const [port, tableCount, thinkMs, seconds] = process.argv.slice(2).map(Number);
const SERVER_URL = `http://${HOST}:${port}`;
const WARM_UP_MS = 4000 + thinkMs;
const TABLES_AT_ONCE = 32;

const answersMs = [];
let measuring = false;

class Table {
  hands = [];
  moves = 0;
  waitingFor = new Set();

  async open() {
    const reservations = await (await fetch(`${SERVER_URL}/table`, { method: "POST" })).json();
    this.rooms = await Promise.all(SEATS.map((seat) => this.sitDown(seat, reservations[seat])));
  }

  async sitDown(seat, reservation) {
    const room = await new Client(SERVER_URL).consumeSeatReservation(reservation);
    room.onStateChange((state) => this.see(seat, state));
    await new Promise((synced) => room.onStateChange.once(synced));
    return room;
  }

  start() {
    this.slotAt = performance.now() - thinkMs * Math.random();
    this.think();
  }

  // Slots come at a fixed rate whatever the server does, as they do for Cardroom's players.
  think() {
    this.slotAt += thinkMs;
    this.dueAt = this.slotAt + (thinkMs / 3) * (2 * Math.random() - 1);
    setTimeout(() => this.move(), Math.max(this.dueAt - performance.now(), 0));
  }

  move() {
    this.dueAt = Math.min(this.dueAt, performance.now());
    this.mover = this.moves++ % 4;
    this.card = this.hands[this.mover][0];
    this.waitingFor = new Set(SEATS);
    this.rooms[this.mover].send("play", this.card);
  }

  see(seat, { moves, last, seats }) {
    const hands = seats.map(({ hand }) => hand);
    assert(hands.every((hand, i) => i === seat || !hand?.length), "saw another seat's hand");
    this.hands[seat] = hands[seat];
    if (moves !== this.moves || !this.waitingFor.delete(seat)) return;
    assert.equal(last, this.card);
    assert.equal(hands[seat].length, 13 - Math.floor(((moves % DECK) + 3 - seat) / 4));
    if (measuring && seat === this.mover) answersMs.push(performance.now() - this.dueAt);
    if (this.waitingFor.size === 0) this.think();
  }
}

const server = fork(new URL("server.js", import.meta.url), [port], {
  env: { ...process.env, NODE_ENV: "production" },
  stdio: ["ignore", "ignore", "inherit", "ipc"],
});
server.on("exit", () => assert.fail("the Colyseus server ended"));
process.on("exit", () => server.kill("SIGKILL"));
await once(server, "message");

async function sample() {
  server.send("usage");
  const [usage] = await once(server, "message");
  return { ...usage, at: performance.now() };
}

const idle = await sample();
const tables = Array.from({ length: tableCount }, () => new Table());
const queue = tables.values();
await Promise.all(
  Array.from({ length: TABLES_AT_ONCE }, async () => {
    for (const table of queue) await table.open();
  }),
);
for (const table of tables) table.start();
await sleep(WARM_UP_MS);

const first = await sample();
const movesBefore = tables.map((table) => table.moves);
measuring = true;
await sleep(seconds * 1000);
const last = await sample();

const sorted = Float64Array.from(answersMs).sort();
console.log(
  JSON.stringify({
    tables: tableCount,
    moves_per_s: (sorted.length * 1000) / (last.at - first.at),
    p50_ms: sorted[Math.floor(sorted.length * 0.5)] ?? null,
    p99_ms: sorted[Math.floor(sorted.length * 0.99)] ?? null,
    server_cpu_us_per_move: (last.cpuUs - first.cpuUs) / sorted.length,
    server_kib_per_table: (last.memoryBytes - idle.memoryBytes) / 1024 / tableCount,
    stalled_tables: tables.filter((table, i) => table.moves === movesBefore[i]).length,
  }),
);
process.exit();
