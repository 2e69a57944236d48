// The measured process: schema state with a view for each seat, patched straight after each move.
// players.js forks it, and it ends when players.js does.
import { Room, Server, matchMaker } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { DECK, HOST, SEATS, deal, take } from "./cards.js";

const Seat = schema({ hand: t.array("uint8").view() }, "Seat");
const State = schema({ moves: t.uint32(), last: t.uint8(), seats: t.array(Seat) }, "State");

class Table extends Room {
  maxClients = 4;

  onCreate() {
    this.state = new State({ moves: 0 });
    for (const hand of deal()) {
      const seat = new Seat();
      seat.hand.push(...hand);
      this.state.seats.push(seat);
    }
    this.patchRate = 1000; // null would start a 60 Hz clock for each room
    this.onMessage("play", (client, card) => this.play(client.userData.seat, card));
  }

  onJoin(client, { seat }) {
    client.userData = { seat };
    client.view = new StateView();
    client.view.add(this.state.seats[seat]);
  }

  play(seat, card) {
    const { state } = this;
    // If the first patch after a join also removed a card, the client would hold its hand twice.
    if (state.moves === 0) this.broadcastPatch();
    if (seat !== state.moves % 4 || !take(state.seats[seat].hand, card)) return;
    state.last = card;
    if (++state.moves % DECK === 0) deal().forEach((hand, i) => state.seats[i].hand.push(...hand));
    this.broadcastPatch();
  }
}

async function openTable(_request, response) {
  const room = await matchMaker.createRoom("cards", {});
  response.json(await Promise.all(SEATS.map((seat) => matchMaker.reserveSeatFor(room, { seat }))));
}

process.on("disconnect", () => process.exit());
process.on("message", () => {
  const { user, system } = process.cpuUsage(); // of all threads
  process.send({ cpuUs: user + system, memoryBytes: process.memoryUsage.rss() });
});

const express = (app) => void app.post("/table", openTable);
const server = new Server({ transport: new WebSocketTransport(), express, greet: false });
server.define("cards", Table);
await server.listen(Number(process.argv[2]), HOST);
process.send("listening");
