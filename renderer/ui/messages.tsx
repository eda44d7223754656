import { CircleAlert, type LucideIcon } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../shared/basics/errors.ts";
import { Button } from "./Button.tsx";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  text: string;
  /** It stands in for a whole screen, and so gives the page its heading. */
  isScreen?: boolean;
  /** The next step. */
  children?: ReactNode;
}

export function Empty({ icon: Icon = CircleAlert, title, text, isScreen, children }: EmptyProps) {
  const Heading = isScreen ? "h1" : "h2";
  return (
    <div className="empty">
      <Icon size={28} strokeWidth={1.5} />
      <Heading>{title}</Heading>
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

interface BoundaryProps extends Pick<EmptyProps, "isScreen"> {
  /** What is shown. A fault is forgotten when this changes. */
  subject?: string;
  children: ReactNode;
}

/** Keeps a fault in one screen from blanking the window. */
export class Boundary extends Component<BoundaryProps, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ fault: messageOf(error) });

  override componentDidUpdate({ subject }: BoundaryProps) {
    if (subject !== this.props.subject && this.state.fault !== undefined) this.setState({ fault: undefined });
  }

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <Empty title="This could not be shown" text="Your history is safe." isScreen={this.props.isScreen}>
        <p className="mono">{this.state.fault}</p>
        <Button onPress={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
