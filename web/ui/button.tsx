import "./button.css";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"button"> & {
  readonly variant?: "primary" | "plain" | "quiet" | "danger";
  readonly icon?: LucideIcon;
  /** Shows a spinner, and takes no more clicks. */
  readonly busy?: boolean;
};

export function Button({ variant = "plain", icon: Icon, busy, children, className = "", ...rest }: Props): ReactNode {
  return (
    <button type="button" {...rest} className={`button ${variant} ${className}`} disabled={busy || rest.disabled}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

type IconProps = Omit<Props, "children"> & { readonly icon: LucideIcon; readonly label: string };

export function IconButton({ label, className = "", ...rest }: IconProps): ReactNode {
  return <Button variant="quiet" aria-label={label} title={label} {...rest} className={`icon-only ${className}`} />;
}
