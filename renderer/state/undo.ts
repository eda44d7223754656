import { quote } from "../../shared/basics/wording.ts";
import type { UndoStep } from "../../shared/workspace/command-queue.ts";
import { confirm } from "../ui/questions.tsx";
import { allRuns, changeAndFollow, runThatAppeared } from "./follow.ts";
import { attempt, notice } from "./notices.ts";
import { DELIVERY_SCREEN, type Place, place } from "./place.ts";
import { commandQueue, lock } from "./workspace.ts";

const DIRECTIONS = {
  undo: { verb: "Undo", done: "Undone", next: () => commandQueue.nextUndo, opposite: "redo" },
  redo: { verb: "Redo", done: "Done again", next: () => commandQueue.nextRedo, opposite: "undo" },
} as const;
type Direction = keyof typeof DIRECTIONS;

/** Where the user saw each step take effect. One that is not listed belongs to its dataset. */
const places = new Map<string, Pick<Place, "screen" | "dataset" | "delivery">>();
const keyOf = ({ title, dataset }: UndoStep) => JSON.stringify([title, dataset]);

export const undo = (): Promise<void> => attempt(() => reverse("undo"));
export const redo = (): Promise<void> => attempt(() => reverse("redo"));

/** Such as “Undo: Accepted 1 finding”. */
export function titleOfNext(direction: Direction): string {
  const { verb, next } = DIRECTIONS[direction];
  const step = next();
  return step ? `${verb}: ${step.title}` : verb;
}

/** For a step that took the user to its result. */
export function placeLastStep(): void {
  const step = commandQueue.nextUndo;
  if (step) places.set(keyOf(step), place.get());
}

export function offerUndo(step: UndoStep): void {
  places.set(keyOf(step), place.get());
  offer("undo", step, `${step.title}.`);
}

function offer(direction: Direction, step: UndoStep, text: string): void {
  const run = () => attempt(() => reverse(direction, step));
  notice.set({ text, action: { label: DIRECTIONS[direction].verb, run } });
}

function isOnScreen(step: UndoStep): boolean {
  const { screen, dataset, delivery } = places.get(keyOf(step)) ?? {
    screen: "dataset",
    dataset: step.dataset,
  };
  const now = place.get();
  if (screen !== now.screen) return false;
  return screen === DELIVERY_SCREEN
    ? delivery?.name === now.delivery?.name
    : screen !== "dataset" || dataset === now.dataset;
}

/** `offered` is the step that the user expects. */
async function reverse(direction: Direction, offered?: UndoStep): Promise<void> {
  const { verb, done, next, opposite } = DIRECTIONS[direction];
  // A command that is still being stored comes first.
  const step = await lock(async () => next());
  if (!step) return notice.set({ text: `There is nothing to ${direction}.` });

  const wasOnScreen = isOnScreen(step);
  if (!wasOnScreen || (offered && keyOf(offered) !== keyOf(step))) {
    const where = step.dataset === undefined ? "on another screen" : `in ${quote(step.dataset)}`;
    const question = {
      question: `${verb} a change ${where}?`,
      consequences: [`${step.title}.`],
      action: verb,
    };
    if (!(await confirm(question))) return;
  }
  const runs = await allRuns();
  if (next() !== step) return reverse(direction, step);
  await changeAndFollow(
    () => commandQueue[direction](),
    () => runThatAppeared(runs),
    (reversed) => {
      if (!reversed) return;
      // Reversing a move takes the screen along.
      if (wasOnScreen) places.set(keyOf(reversed), place.get());
      offer(opposite, reversed, `${done}: ${reversed.title}.`);
    },
  );
}
