import type { ReactNode } from "react";

export function Section(props: { title: string; text?: string; children?: ReactNode }) {
  return (
    <section className="profile-section" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.text && <p className="muted">{props.text}</p>}
      {props.children}
    </section>
  );
}
