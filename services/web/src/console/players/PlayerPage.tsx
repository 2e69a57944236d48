import type { Picture } from "@proto/account_pb";
import type { PlayerRecord } from "@operator/accounts_pb";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { Avatar } from "../../art";
import { useApi } from "../api/api";
import { useQuery } from "../api/queries";
import { Notices } from "../notices/Notices";
import { Facts, Loaded, Title } from "../parts/Page";
import { routes } from "../parts/routes";
import { nameOf } from "../parts/Values";
import { ageOf, when } from "../parts/words";
import { Reports } from "../reports/Reports";
import { AccountActions } from "./AccountActions";
import { Credit } from "./Credit";
import { Hands } from "./Hands";
import { Moderation } from "./Moderation";
import { Opponents } from "./Opponents";
import { Purchases } from "./Purchases";
import { Record } from "./Record";
import { Standing } from "./Standing";
import { Statement } from "./Statement";

const TABS = [
  { id: "statement", name: "Statement", method: "getPlayerStatement", View: Statement },
  { id: "hands", name: "Hands", method: "listPlayerHands", View: Hands },
  { id: "flows", name: "Chip flows", method: "listOpponents", View: Opponents },
  { id: "purchases", name: "Purchases", method: "listPurchases", View: Purchases },
  { id: "reports", name: "Reports", method: "listReports", View: Reports },
  { id: "notices", name: "Notices", method: "listSentNotices", View: Notices },
  { id: "record", name: "Record", method: "listActions", View: Record },
] as const;

export function PlayerPage({ playerId, tab }: { playerId: string; tab?: string }) {
  const api = useApi();
  const query = useQuery(playerId, ({ accounts }) => accounts.getPlayer({ playerId }));
  const { player, picture } = query.data ?? {};
  const tabs = TABS.filter(({ method }) => api.can(method));
  const shown = tabs.find(({ id }) => id === tab) ?? tabs[0];
  const name = <bdi>{nameOf(player?.account?.profile) || "Player"}</bdi>;
  return (
    <>
      <div className="heading">
        {player && <Portrait player={player} picture={picture} />}
        <Title name="Player">{name}</Title>
        {player && <Standing player={player} />}
      </div>
      <Loaded query={query}>
        {() =>
          player && (
            <>
              <section className="panel" aria-label="Account">
                <Account player={player} />
                <div className="actions">
                  {!player.account?.profile?.deleted && <Credit playerId={playerId} name={name} />}
                  <Moderation player={player} playerId={playerId} name={name} />
                  {!player.account?.profile?.deleted && (
                    <AccountActions playerId={playerId} name={name} />
                  )}
                </div>
              </section>
              <nav className="tabs" aria-label="About this player">
                {tabs.map((each) => (
                  <a
                    key={each.id}
                    href={routes.player(playerId, each.id)}
                    aria-current={each === shown ? "page" : undefined}
                  >
                    {each.name}
                  </a>
                ))}
              </nav>
              {shown && <shown.View playerId={playerId} />}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Portrait({ player, picture }: { player: PlayerRecord; picture?: Picture }) {
  if (!picture) return <Avatar profile={player.account?.profile} className="portrait" />;
  const source = `data:${picture.mediaType};base64,${base64Encode(picture.image)}`;
  return <img className="portrait uploaded" src={source} alt="Their picture" />;
}

function Account({ player }: { player: PlayerRecord }) {
  const { account, banReason, banEndsAtMs, silencedUntilMs, deviceCount } = player;
  if (!account) return null;
  const { boardsBan, createdAtMs, identities } = account;
  const ban = (reason: string, endsAtMs: bigint) => (
    <>
      <bdi>{reason}</bdi> ({endsAtMs ? `until ${when(endsAtMs)}` : "with no end"})
    </>
  );
  return (
    <Facts
      facts={{
        "Player id": <code>{account.profile?.playerId}</code>,
        Joined: `${when(createdAtMs)}, ${ageOf(createdAtMs)} ago`,
        Email: account.email && <bdi>{account.email}</bdi>,
        "Studio user id": account.studioUserId && <code>{account.studioUserId}</code>,
        "Signs in with": identities.map(({ provider }) => provider).join(", "),
        "Own recovery code": account.hasRecoveryCode ? "Yes" : "No",
        Devices: String(deviceCount),
        Region: account.region,
        Banned: banReason && ban(banReason, banEndsAtMs),
        "Off the boards": boardsBan && ban(boardsBan.reason, boardsBan.endsAtMs),
        "Silenced until": silencedUntilMs > 0 && when(silencedUntilMs),
      }}
    />
  );
}
