import type { Route } from "../app/routes";

export function Pages({ route }: { route: Route }) {
  return <h1>{route.page}</h1>;
}

export function ProfileDialog(_props: { open: boolean; onClose: () => void }) {
  return null;
}

export function GameRules({ game }: { game: string }) {
  return <h2>{game}</h2>;
}
