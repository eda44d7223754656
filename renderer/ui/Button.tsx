import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";

interface Props extends Omit<ButtonProps, "children" | "className"> {
  look?: "plain" | "primary" | "danger" | "quiet" | "link";
  icon?: LucideIcon;
  /** Left out, the button is its icon alone, and needs an `aria-label`. */
  children?: ReactNode;
}

export function Button({ look = "plain", icon: Icon, children, ...props }: Props) {
  return (
    <AriaButton {...props} className={`button ${children ? look : "icon"}`}>
      {Icon && <Icon size={16} />}
      {children}
    </AriaButton>
  );
}
