import type { Catalogue, Mix } from "@proto/looks_pb";
import {
  Blend,
  FlipHorizontal2,
  Lock,
  MoveRight,
  Redo,
  RefreshCw,
  Sparkles,
  Volleyball,
  Zap,
  type LucideIcon,
} from "lucide-react";
import { CardBack, FaceSample, Felt } from "../../art";
import { useLanguage, useMessages } from "../../i18n";
import { Choices } from "../parts/Choices";
import { CHINESE_NAMES } from "./look-names";
import { messages } from "./messages";
import { looksOf, type Part } from "./parts";

const MOTIONS: Record<string, LucideIcon> = {
  instant: Zap,
  fade: Blend,
  flip: FlipHorizontal2,
  toss: Redo,
  bounce: Volleyball,
  spin: RefreshCw,
  sparkle: Sparkles,
};

function Swatch({ part, design }: { part: Part; design: Mix }) {
  switch (part) {
    case "patternId":
    case "colourId":
      return <CardBack design={design} />;
    case "suitStyleId":
      return <FaceSample design={design} of="suits" />;
    case "numberStyleId":
      return <FaceSample design={design} of="ranks" />;
    case "backgroundId":
      return <Felt design={design} className="designer-tile" />;
    case "animationId": {
      const Icon = MOTIONS[design.animationId] ?? MoveRight;
      return (
        <span className="designer-tile">
          <Icon size={34} strokeWidth={1.5} />
        </span>
      );
    }
  }
}

interface SwatchesProps {
  catalogue: Catalogue;
  part: Part;
  mix: Mix;
  score: number;
  onChange: (mix: Mix) => void;
}

/** Every look for one part. A locked one can be tried, though not worn. */
export function Swatches({ catalogue, part, mix, score, onChange }: SwatchesProps) {
  const t = useMessages(messages);
  const names = useLanguage() === "en" ? {} : CHINESE_NAMES[part];
  const looks = new Map(looksOf(catalogue, part).map((look) => [look.lookId, look]));
  return (
    <Choices
      label={t.parts[part]}
      className={`designer-swatches ${looks.size <= 8 ? "designer-few" : ""}`}
      options={[...looks.keys()]}
      value={mix[part]}
      onChange={(lookId) => onChange({ ...mix, [part]: lookId })}
    >
      {(lookId) => {
        const { name, unlockScore } = looks.get(lookId)!;
        return (
          <>
            <Swatch part={part} design={{ ...mix, [part]: lookId }} />
            <b>{names[lookId] ?? name}</b>
            {unlockScore > score && (
              <small>
                <Lock size={11} role="img" aria-label={t.unlocksAt} />
                {unlockScore.toLocaleString("en")}
              </small>
            )}
          </>
        );
      }}
    </Choices>
  );
}
