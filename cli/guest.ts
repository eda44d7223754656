import { AsyncLocalStorage } from "node:async_hooks";

/** The program that has called Assay as a library. The terminal and the signals are then its own. */
interface Caller {
  onWarning(message: string): void;
}

const callers = new AsyncLocalStorage<Caller>();

export const asGuest = <Result>(caller: Caller, work: () => Result): Result => callers.run(caller, work);

/** Undefined on the command line. */
export const caller = (): Caller | undefined => callers.getStore();
