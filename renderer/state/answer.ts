import { useEffect, useEffectEvent, useRef, useState } from "react";
import { messageOf } from "../../shared/basics/errors.ts";
import { isCancellation } from "./notices.ts";

export interface Answer<Value> {
  value?: Value;
  error?: string;
  /** The value, if there is one, answers an earlier question. */
  isStale: boolean;
}

/**
 * Asks again whenever the inputs change, which are compared as JSON. One question is out at a time and only the
 * latest waits behind it, so fast typing or scrolling never builds a queue.
 */
export function useAnswer<Value>(inputs: unknown, ask: () => Promise<Value> | Value): Answer<Value> {
  const question = JSON.stringify(inputs);
  const [answer, setAnswer] = useState<{ question?: string; value?: Value; error?: string }>({});
  const askLatest = useEffectEvent(ask);
  const turn = useRef(Promise.resolve());

  useEffect(() => {
    let isWanted = true;
    turn.current = turn.current.then(async () => {
      try {
        if (isWanted) setAnswer({ question, value: await askLatest() });
      } catch (error) {
        setAnswer({ question, error: isCancellation(error) ? undefined : messageOf(error) });
      }
    });
    return () => {
      isWanted = false;
    };
  }, [question]);

  return { value: answer.value, error: answer.error, isStale: answer.question !== question };
}

const TYPING_PAUSE_MS = 250;

/** The value once it has stopped changing. */
export function useSettled<Value>(value: Value): Value {
  const [finalized, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return finalized;
}
