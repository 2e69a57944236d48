import "./tournaments.css";
import { Button } from "@mantine/core";
import { useMessages } from "../i18n";
import { useClient, useStore } from "../ui/client";
import { href, useRoute } from "../ui/routes";
import { messages } from "./messages";
import { isSeated } from "./seating";

/** Leads back to each tournament's table at which the player sits, unless this page already does. */
export function SeatBanner() {
  const t = useMessages(messages);
  const [shownId] = useRoute().parts;
  const entries = [...useStore(useClient().entries.all).values()];
  return entries
    .filter(
      (entry) => isSeated(entry) && ![entry.tableId, entry.tournamentId].includes(shownId ?? ""),
    )
    .map(({ tournamentId, tableId }) => (
      <div key={tournamentId} className="tournament-banner" role="status">
        <span>{t.yourTableWaits}</span>
        <Button component="a" size="compact-sm" radius="xl" href={href("table", tableId)}>
          {t.toTable}
        </Button>
      </div>
    ));
}
