import "./avatar.css";
import type { CSSProperties, ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { nameOf } from "./format.ts";

export function Avatar({ person }: { person: Schemas["Address"] | null }): ReactNode {
  const hue = [...(person?.email.toLowerCase() ?? "")].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360,
    0,
  );
  const initials = (person?.name || nameOf(person).slice(0, 1)).match(/(?<![\p{L}\p{M}\p{N}'’])[\p{L}\p{N}]/gu) ?? [
    "?",
  ];
  return (
    <span className="avatar" aria-hidden style={{ "--hue": hue } as CSSProperties}>
      {initials.slice(0, 2).join("").toUpperCase()}
    </span>
  );
}
