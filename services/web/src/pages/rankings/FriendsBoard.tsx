import { Button } from "@mantine/core";
import { useMessages } from "../../i18n";
import { useProfile } from "../../ui/client";
import { href } from "../../ui/routes";
import { useQuery } from "../../ui/use-query";
import { useFriends } from "../friends/use-friends";
import { Loaded } from "../parts/Page";
import { Player } from "../parts/Player";
import type { Regions } from "../parts/regions";
import { rankingsHref, type Wish } from "./boards";
import { messages } from "./messages";
import { Standings } from "./Standings";

/** The player among their friends. Those with no hand that counts come last, without a rank. */
export function FriendsBoard({ board, regions }: { board: Wish; regions: Regions }) {
  const t = useMessages(messages);
  const friends = useFriends().data?.friends;
  const everyone = [useProfile(), ...(friends ?? []).map(({ player }) => player)];
  const ids = everyone.map((player) => player?.playerId);
  const query = useQuery(`${rankingsHref(board)} ${ids.join()}`, (client) =>
    client.friends.board(board),
  );
  return (
    <Loaded query={query}>
      {(standings) => {
        const ranked = new Set(standings.map(({ player }) => player?.playerId));
        const unranked = everyone.filter((player) => !ranked.has(player?.playerId));
        return (
          <>
            {standings.length > 0 && (
              <Standings {...{ standings, board, regions }} label={t.views.friends} none="" />
            )}
            {unranked.length > 0 && (
              <section aria-label={t.notOnBoard}>
                <h2 className="page-subhead">{t.notOnBoard}</h2>
                <ul className="page-rows">
                  {unranked.map((player) => (
                    <li key={player?.playerId} className="page-row">
                      <Player profile={player} />
                    </li>
                  ))}
                </ul>
              </section>
            )}
            <Button component="a" className="page-more" variant="default" href={href("friends")}>
              {friends?.length ? t.toFriendRecords : t.addFriends}
            </Button>
          </>
        );
      }}
    </Loaded>
  );
}
