import variant from "@jitl/quickjs-singlefile-browser-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { ScriptHost, UserFunction, Watchdog } from "./scripts.ts";

const CALL_MS = 1000;
/** Calls that each keep just inside their second must not add up to days. */
const ALL_CALLS_MS = { least: 30_000, perCall: 0.5 };
const MEMORY_MB = 64;
/** QuickJS's own limit misses some buffers, so its whole memory is capped. It needs 6 MB for itself. */
const PAGES = { initial: 256, maximum: 16 * (MEMORY_MB + 6) };
/** Enough for some 800 calls. A much deeper stack would overflow the host's. */
const STACK_BYTES = 163_840;
const CALLS_PER_BATCH = 2000;
/** A batch's arguments count against the script's memory. */
const CHARACTERS_PER_BATCH = 1_000_000;

/** JavaScript's name for the type of the result, with its value as text; or what was thrown. */
export type Outcome = [kind: string, value?: string];

const callsOf = (name: string, lists: readonly unknown[][]) => `
  JSON.stringify(JSON.parse(${JSON.stringify(JSON.stringify(lists))}).map((...$) => {
    try {
      const $result = ${name}(...$[0]);
      return $result === null ? ["null"] : [typeof $result, typeof $result === "object" ? "" : String($result)];
    } catch ($error) {
      if ($error === null || $error instanceof InternalError) throw $error;
      return ["thrown", String($error?.message ?? $error)];
    }
  }))`;

class Overdue extends UserError {}

/** Runs the function in a QuickJS of its own, which has nothing of the host and is thrown away afterwards. */
export async function callEach(
  { name, code }: UserFunction,
  lists: readonly unknown[][],
  { progress, watchdog }: ScriptHost,
): Promise<Outcome[]> {
  const run = await startSandbox(name, watchdog);
  run(code);
  if (run(`typeof ${name}`) !== "function") throw new UserError(`The script has no function ${quote(name)}.`);

  const outcomes: Outcome[] = [];
  const deadline = performance.now() + ALL_CALLS_MS.least + ALL_CALLS_MS.perCall * lists.length;
  for (let size = CALLS_PER_BATCH; outcomes.length < lists.length; ) {
    await progress({ label: `Calling ${name}`, done: outcomes.length / lists.length });
    if (performance.now() > deadline) throw new UserError(`${quote(name)} is too slow for this many values.`);
    const batch = thoseThatFit(lists.slice(outcomes.length, outcomes.length + size));
    try {
      const answered: Outcome[] = JSON.parse(run(callsOf(name, batch)));
      if (answered.length !== batch.length)
        throw new UserError("The script has changed JavaScript's own functions.");
      outcomes.push(...answered);
    } catch (error) {
      // A batch has the time of one call. Only a call on its own can be found too slow.
      if (!(error instanceof Overdue) || batch.length === 1) throw error;
      size = 1;
    }
  }
  return outcomes;
}

/** At least the first of the calls. */
function thoseThatFit(lists: readonly unknown[][]): readonly unknown[][] {
  let characters = 0;
  for (const [at, args] of lists.entries()) {
    if (characters > CHARACTERS_PER_BATCH) return lists.slice(0, at);
    characters += String(args).length;
  }
  return lists;
}

/** QuickJS has no setting for its zone: it asks this one method of the host. No other code runs meanwhile. */
function inUtc<Result>(work: () => Result): Result {
  const { getTimezoneOffset } = Date.prototype;
  Date.prototype.getTimezoneOffset = () => 0;
  try {
    return work();
  } finally {
    Date.prototype.getTimezoneOffset = getTimezoneOffset;
  }
}

async function startSandbox(
  name: string,
  watchdog: Watchdog = (work) => work(),
): Promise<(code: string) => string> {
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmMemory: new WebAssembly.Memory(PAGES) }),
  );
  const context = quickJs.newContext();
  const tooSlow = `${quote(name)} took over 1 second and was stopped.`;
  let deadline = 0;
  context.runtime.setMaxStackSize(STACK_BYTES);
  context.runtime.setInterruptHandler(() => performance.now() > deadline);

  // QuickJS looks at the clock only every so many steps, and a single step over a large array can be slow.
  const evaluate = (code: string) => {
    try {
      return inUtc(() => watchdog(() => context.evalCode(code, "script"), 2 * CALL_MS));
    } catch (error) {
      if (error instanceof RangeError)
        throw new UserError(`The script of ${quote(name)} threw: stack overflow.`);
      throw performance.now() > deadline ? new UserError(tooSlow) : error;
    }
  };

  return (code) => {
    deadline = performance.now() + CALL_MS;
    const result = evaluate(code);
    if (!result.error)
      return result.value.consume((value) =>
        context.typeof(value) === "string" ? context.getString(value) : "",
      );
    if (performance.now() > deadline) throw new Overdue(tooSlow);
    // With no memory left for an error, QuickJS throws null.
    const thrown = context.dump(result.error) || "out of memory";
    const { name: kind, message = thrown, lineNumber } = thrown;
    if (message === "out of memory")
      throw new UserError(`${quote(name)} used over ${MEMORY_MB} MB and was stopped.`);
    const failure =
      kind === "SyntaxError" ? `does not parse${lineNumber ? ` on line ${lineNumber}` : ""}` : "threw";
    throw new UserError(`The script of ${quote(name)} ${failure}: ${message}.`);
  };
}
