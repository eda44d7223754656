import { type RefObject, useLayoutEffect, useState } from "react";

/** The room inside an element, without its scroll bars. */
export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) =>
      setSize({ width: target.clientWidth, height: target.clientHeight }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
