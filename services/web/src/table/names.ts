import type { Profile } from "@proto/profile_pb";
import type { Language } from "../i18n";
import { terms } from "../i18n/terms";

/** Isolated, so that a name written right to left can't reorder the sentence around it. */
export function nameOf(player: Profile | undefined, language: Language): string {
  return `\u2068${player?.displayName || terms[language].deletedPlayer}\u2069`;
}
