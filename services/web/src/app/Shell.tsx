import { Coins, History, Medal, Palette, ReceiptText, Spade, Trophy, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "../art";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { InboxButton } from "../inbox/Inbox";
import { NoticePanel } from "../notices/NoticePanel";
import { SeatBanner } from "../tournaments/SeatBanner";
import { useBalance, useIsVisitor, useProfile } from "../ui/client";
import { brand } from "../ui/brand";
import { BrandFooter } from "../ui/BrandLinks";
import { messages } from "../ui/messages";
import { href } from "../ui/routes";
import { LanguageButton } from "./LanguageButton";

const SECTIONS = [
  { page: "", label: "play", Icon: Spade },
  { page: "tournaments", label: "tournaments", Icon: Medal },
  { page: "rankings", label: "rankings", Icon: Trophy },
  { page: "friends", label: "friends", Icon: Users },
  { page: "history", label: "history", Icon: History },
  { page: "statement", label: "statement", Icon: ReceiptText },
  { page: "designer", label: "designer", Icon: Palette },
] as const;

/** The frame of every page but a table. On a phone the navigation is a bar at the foot. */
export function Shell({ page, children }: { page: string; children: ReactNode }) {
  const t = useMessages(messages);
  const profile = useProfile();
  const balance = useBalance();
  const isVisitor = useIsVisitor();
  const sections = SECTIONS.filter((each) => !isVisitor || ["", "rankings"].includes(each.page));
  const total =
    !isVisitor && balance && chips(balance.availableCents + balance.heldCents - balance.debtCents);
  return (
    <div className="shell">
      <header className="shell-header">
        <a className="brand" href={href()} aria-label={brand.name}>
          <img src={brand.logo} alt="" width={32} height={32} />
          <span>{brand.name}</span>
        </a>
        <nav className="shell-nav" aria-label={t.navigation}>
          {sections.map(({ page: target, label, Icon }) => (
            <a
              key={target}
              href={href(target)}
              data-page={target}
              aria-current={target === page && "page"}
            >
              <Icon size={18} />
              {t[label]}
            </a>
          ))}
        </nav>
        <LanguageButton />
        {!isVisitor && <InboxButton />}
        {total && (
          <a className="balance" href={href("statement")} aria-label={t.balance(total)}>
            <Coins size={16} />
            {total}
          </a>
        )}
        {!isVisitor && (
          <a className="shell-profile" href={href("profile")} aria-label={t.profile}>
            <Avatar profile={profile} size={36} />
          </a>
        )}
      </header>
      <main className="shell-main">
        {!isVisitor && <SeatBanner />}
        {!isVisitor && <NoticePanel />}
        {children}
      </main>
      <BrandFooter />
    </div>
  );
}
