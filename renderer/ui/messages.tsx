import { CircleAlert, type LucideIcon } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../shared/basics/errors.ts";
import { Button } from "./Button.tsx";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  text: string;
  /** The next step. */
  children?: ReactNode;
}

export function Empty({ icon: Icon = CircleAlert, title, text, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon size={28} strokeWidth={1.5} />
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}

interface BannerProps {
  text: string;
  /** A warning is about a state that lasts, and not about something that went wrong. */
  isWarning?: boolean;
  children?: ReactNode;
}

export function Banner({ text, isWarning, children }: BannerProps) {
  return (
    <div className={isWarning ? "banner warning" : "banner"} role={isWarning ? "status" : "alert"}>
      <CircleAlert size={16} />
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Keeps a fault in one screen from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ fault: messageOf(error) });

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <Empty title="This could not be shown" text={`${this.state.fault} Your history is safe.`}>
        <Button onPress={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
