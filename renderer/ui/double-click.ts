let isRepeated = false;
addEventListener(
  "mousedown",
  ({ detail }) => {
    isRepeated = detail > 1;
  },
  true,
);
for (const type of ["pointerdown", "keydown"])
  addEventListener(
    type,
    () => {
      isRepeated = false;
    },
    true,
  );

/** By the second click of a double click, the pointer may be over the next finding, group or step, or a new dialog. */
export const isSecondClick = (): boolean => isRepeated;
