import type { Searchable } from "../../../shared/workspace/search.ts";
import type { Action } from "../../ui/popovers.tsx";

/** A line of the search. */
export interface Entry extends Action, Searchable {
  hint?: string;
  /** It is listed only once something is typed. */
  isRare?: boolean;
}

export interface Command extends Entry {
  /** The key that is pressed with Ctrl, or with Cmd on a Mac. A capital needs Shift too. */
  key?: string;
}

export const MODIFIER = navigator.userAgent.includes("Mac") ? "Cmd" : "Ctrl";

export const keysOf = ({ key }: Command): string | undefined =>
  key && `${MODIFIER}+${/[A-Z]/.test(key) ? "Shift+" : ""}${key.toUpperCase()}`;
