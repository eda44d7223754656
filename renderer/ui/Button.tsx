import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";
import { isSecondClick } from "./double-click.ts";

interface Props extends Omit<ButtonProps, "children" | "className"> {
  look?: "plain" | "primary" | "danger" | "quiet" | "link";
  icon?: LucideIcon;
  /** Left out, the button is its icon alone, and needs an `aria-label`. */
  children?: ReactNode;
  /** For one that only turns a page, and so may count both clicks of a double click. */
  isRepeatable?: boolean;
}

export function Button({ look = "plain", icon: Icon, children, isRepeatable, onPress, ...props }: Props) {
  return (
    <AriaButton
      {...props}
      onPress={(event) => (isRepeatable || !isSecondClick()) && onPress?.(event)}
      className={`button ${children ? look : "icon"}`}
    >
      {Icon && <Icon size={16} />}
      {children}
    </AriaButton>
  );
}
