import "./notice.css";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

type Tone = "neutral" | "success" | "warning" | "danger";

const ICONS = { neutral: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type Props = { tone?: Tone; icon?: LucideIcon; actions?: ReactNode; children: ReactNode };

export function Notice({ tone = "neutral", icon: Icon = ICONS[tone], actions, children }: Props): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon />
      <div className="notice-text">{children}</div>
      {actions && <div className="cluster">{actions}</div>}
    </div>
  );
}

/** Nothing, while there is no error. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  return error ? <Notice tone="danger">{messageOf(error)}</Notice> : null;
}

export function messageOf(error: unknown): string {
  return (error as { message?: string }).message ?? String(error);
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge truncate" data-tone={tone}>
      {children}
    </span>
  );
}
