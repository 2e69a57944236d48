import type { Tournament } from "../gen/cardroom/v1/tournament_pb.js";
import type { PlayStream } from "../play/stream.js";

const MOST_FOLLOWED = 20;

interface Follower {
  ids: string[];
  /** Is given nothing when changes may have been missed. */
  hear: (changed?: Tournament) => void;
}

/** Shares the stream's one choice of tournaments among all who follow some. */
export class TournamentFeed {
  readonly #followers = new Set<Follower>();

  constructor(private readonly stream: Pick<PlayStream, "listen" | "sendFrame">) {
    stream.listen((event) => {
      if (event.case === "welcome" && this.#followers.size > 0) this.#announce();
      for (const { ids, hear } of [...this.#followers]) {
        if (event.case === "catchUp") hear();
        if (event.case === "tournament" && ids.includes(event.value.id)) hear(event.value);
      }
    });
  }

  /** Returns the way to stop. Only the 20 tournaments that were asked for last are heard of. */
  follow(ids: string[], hear: Follower["hear"]): () => void {
    const follower = { ids, hear };
    this.#followers.add(follower);
    this.#announce();
    return () => {
      this.#followers.delete(follower);
      this.#announce();
    };
  }

  #announce(): void {
    const wanted = new Set([...this.#followers].reverse().flatMap(({ ids }) => ids));
    const tournamentIds = [...wanted].slice(0, MOST_FOLLOWED);
    this.stream.sendFrame({ frame: { case: "followTournaments", value: { tournamentIds } } });
  }
}
