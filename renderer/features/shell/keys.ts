import type { Action } from "../../ui/popovers.tsx";

export interface Command extends Action {
  /** The key that is pressed with Ctrl, or with Cmd on a Mac. A capital needs Shift too. */
  key?: string;
}

export const MODIFIER = navigator.userAgent.includes("Mac") ? "Cmd" : "Ctrl";

export const keysOf = ({ key }: Command): string | undefined =>
  key && `${MODIFIER}+${/[A-Z]/.test(key) ? "Shift+" : ""}${key.toUpperCase()}`;
