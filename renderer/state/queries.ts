import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { messageOf } from "../../shared/basics/errors.ts";
import { onStoreChange } from "../store/dexie-store.ts";
import { isCancellation } from "./notices.ts";

/** Nothing here uses the network. An answer that no screen shows is dropped, so none comes back out of date. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: false,
      staleTime: Infinity,
      gcTime: 0,
      refetchOnWindowFocus: false,
      placeholderData: keepPreviousData,
    },
  },
});

const STORED = "stored";

/** A name for the question, and all that its answer depends on. */
type Key = readonly [name: string, ...inputs: unknown[]];

export interface Answer<Value> {
  value?: Value;
  error?: string;
  /** A newer answer is on its way. */
  isStale: boolean;
}

/** Values are boxed, since a query may not give undefined. */
const answerOf = <Value>({ data, error, isFetching }: UseQueryResult<{ value: Value }>): Answer<Value> => ({
  value: data?.value,
  error: error && !isCancellation(error) ? messageOf(error) : undefined,
  isStale: isFetching,
});

/** Reads the workspace, and again after every write to it. */
export function useStored<Value>(key: Key, read: () => Promise<Value>): Answer<Value> {
  return answerOf(useQuery({ queryKey: [STORED, ...key], queryFn: async () => ({ value: await read() }) }));
}

/** For costly work. One call is out at a time and only the latest waits, so typing or scrolling builds no queue. */
export function useComputed<Value>(
  key: Key,
  compute: (signal: AbortSignal) => Promise<Value> | Value,
): Answer<Value> {
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  function queryFn({ signal }: { signal: AbortSignal }) {
    const result = turn.current.then(async () => {
      signal.throwIfAborted();
      return { value: await compute(signal) };
    });
    turn.current = result.catch(() => {});
    return result;
  }
  return answerOf(useQuery({ queryKey: key, queryFn, structuralSharing: false }));
}

let writesInHand = 0;

async function readAgain(meanwhile?: () => void): Promise<void> {
  // Invalidating alone would let a first read, begun before the write, stand as fresh.
  await queryClient.cancelQueries({ queryKey: [STORED] });
  const read = queryClient.invalidateQueries({ queryKey: [STORED] });
  meanwhile?.();
  await read;
}

onStoreChange(() => {
  if (writesInHand === 0) void readAgain();
});

/**
 * Writes, and ends once the screens have read the result. `follow` runs just before they do, so that a screen
 * never looks for a run in the place that it has left.
 */
export async function writing<Result>(
  write: () => Promise<Result>,
  follow?: (result: Result) => void,
): Promise<Result> {
  let meanwhile: (() => void) | undefined;
  writesInHand++;
  try {
    const result = await write();
    meanwhile = () => follow?.(result);
    return result;
  } finally {
    writesInHand--;
    await readAgain(meanwhile);
  }
}
