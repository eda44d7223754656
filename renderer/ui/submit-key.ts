import type { KeyboardEvent } from "react";

/** A handler for the capture phase that takes Ctrl+Enter before an editor or a button inside can. */
export const onSubmitKey = (submit: () => unknown) => (event: KeyboardEvent) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  submit();
};
