import { useMemo } from "react";
import { useLanguage } from "../../i18n";

/** Writes times in the player's language and time zone. */
export function useTimes() {
  const language = useLanguage();
  return useMemo(() => {
    const writer = (options: Intl.DateTimeFormatOptions) => {
      const format = new Intl.DateTimeFormat(language, options);
      return (ms: bigint | number) => format.format(Number(ms));
    };
    return {
      day: writer({ dateStyle: "long" }),
      time: writer({ timeStyle: "short" }),
      moment: writer({ dateStyle: "medium", timeStyle: "short" }),
    };
  }, [language]);
}
