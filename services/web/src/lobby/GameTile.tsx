import { Button } from "@mantine/core";
import type { GameInfo } from "@proto/lobby_pb";
import type { CSSProperties } from "react";
import { quickStakeCents } from "../app/preferences";
import { useDesign, useStore } from "../app/room";
import { href } from "../app/routes";
import { CardFace } from "../art";
import { cardId, parseCards } from "../games/cards";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { terms } from "../i18n/terms";
import { messages } from "./messages";
import { chosenStake } from "./queue";

const EMBLEMS: Record<string, string> = {
  big_two: "2d 2c 2h 2s",
  gong_zhu: "Tc Jd Qs",
  osphe: "Ts Js Qs Ks As",
  thirteen: "Kc Kd Ah As Ad",
  pai_gow: "9d 9s",
};

export function GameTile({ info }: { info: GameInfo }) {
  const t = useMessages(messages);
  const name = useMessages(terms).game(info.id);
  const design = useDesign();
  const stake = chosenStake(info, useStore(quickStakeCents));
  const cards = parseCards(EMBLEMS[info.id] ?? "As");
  const range = [...new Set([info.chairCounts[0], info.chairCounts.at(-1)])].join("–");
  return (
    <article className="tile" data-game={info.id} aria-label={name}>
      <div className="tile-art" aria-hidden="true">
        {cards.map((card, index) => (
          <span
            key={cardId(card)}
            style={{ "--turn": index - (cards.length - 1) / 2 } as CSSProperties}
          >
            <CardFace card={card} design={design} />
          </span>
        ))}
      </div>
      <div className="tile-body">
        <header>
          <h2>{name}</h2>
          <a href={href("rules", info.id)}>{t.rules}</a>
        </header>
        <p>{t.taglines[info.id]}</p>
        <small>
          {t.players(range)} · {t.needs(chips(stake?.neededCents ?? 0))}
        </small>
        <footer>
          <Button component="a" radius="xl" href={href("play", info.id)}>
            {t.play}
          </Button>
          <Button component="a" radius="xl" variant="default" href={href("practice", info.id)}>
            {t.practice}
          </Button>
        </footer>
      </div>
    </article>
  );
}
