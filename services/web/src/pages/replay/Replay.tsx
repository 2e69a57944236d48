import "./replay.css";
import { ActionIcon } from "@mantine/core";
import type { HandResult } from "@proto/hand_pb";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useDesign } from "../../app/room";
import { Felt } from "../../art";
import { useLanguage, useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { terms } from "../../i18n/terms";
import { nameOf } from "../../table/names";
import { Fan } from "../parts/Fan";
import { Player } from "../parts/Player";
import type { HandRecord } from "../record/record";
import type { Frame } from "./frames";
import { messages } from "./messages";
import { tell } from "./tell";

const STEP_MS = 1100;

export function Replay({ hand, record }: { hand: HandResult; record: HandRecord }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const language = useLanguage();
  const design = useDesign();
  const frames = useMemo(() => {
    const name = (seat: number) => nameOf(hand.seats[seat]?.player, language);
    return tell({ hand, record, name, t, words });
  }, [hand, record, language, t, words]);
  const [step, setStep] = useState(0);
  const frame = frames[Math.min(step, frames.length - 1)];
  if (!frame) return null;
  return (
    <section className="replay" aria-label={t.replay}>
      <Felt design={design} className="replay-felt">
        <div className="replay-caption">
          <p aria-live="polite">{frame.caption}</p>
          {frame.potCents !== undefined && <b>{t.pot(chips(frame.potCents))}</b>}
        </div>
        <Places hand={hand} frame={frame} />
      </Felt>
      <Controls step={step} last={frames.length - 1} onStep={setStep} />
    </section>
  );
}

function Places({ hand, frame }: { hand: HandResult; frame: Frame }) {
  const t = useMessages(messages);
  return (
    <ol className="replay-places">
      {frame.places.map(({ groups, note, folded }, seat) => (
        <li key={seat} aria-current={seat === frame.actor} data-folded={folded || undefined}>
          <div className="replay-who">
            {hand.seats[seat] ? <Player profile={hand.seats[seat].player} /> : <b>{t.dealer}</b>}
            <span className="replay-note">{note}</span>
          </div>
          <div className="replay-groups" data-game={hand.game}>
            {groups.map((group, index) => group.cards.length > 0 && <Fan key={index} {...group} />)}
          </div>
        </li>
      ))}
    </ol>
  );
}

interface ControlsProps {
  step: number;
  last: number;
  onStep: (step: number) => void;
}

function Controls({ step, last, onStep }: ControlsProps) {
  const t = useMessages(messages);
  const [wantsPlay, setWantsPlay] = useState(false);
  const playing = wantsPlay && step < last;
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => onStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, step, onStep]);

  const go = (target: number) => {
    setWantsPlay(false);
    onStep(Math.max(0, Math.min(last, target)));
  };
  const toggle = () => {
    if (step === last) onStep(0);
    setWantsPlay(!playing);
  };
  const buttons = [
    [t.first, ChevronFirst, () => go(0)],
    [t.previous, ChevronLeft, () => go(step - 1)],
    [playing ? t.pause : t.play, playing ? Pause : Play, toggle],
    [t.next, ChevronRight, () => go(step + 1)],
    [t.last, ChevronLast, () => go(last)],
  ] as const;
  return (
    <div className="replay-controls">
      {buttons.map(([label, Icon, press], index) => (
        <ActionIcon
          key={index}
          size={42}
          radius="xl"
          variant={press === toggle ? "filled" : "default"}
          aria-label={label}
          onClick={press}
        >
          <Icon size={20} />
        </ActionIcon>
      ))}
      <input
        type="range"
        max={last}
        value={step}
        aria-label={t.step}
        aria-valuetext={t.stepOf(step + 1, last + 1)}
        onChange={(event) => go(event.target.valueAsNumber)}
      />
      <span className="muted" aria-hidden="true">
        {step + 1} / {last + 1}
      </span>
    </div>
  );
}
