import { expect, test } from "vitest";
import { ask, dialog } from "../../renderer/state/dialogs.ts";

test("a late answer to a dialog that has gone leaves the next one open", async () => {
  let answerFirst = () => {};
  const first = ask((answer) => {
    answerFirst = answer;
    return "first";
  });
  const second = ask(() => "second");
  await first;
  answerFirst();
  expect(dialog.get()?.content).toBe("second");

  dialog.get()?.dismiss();
  await second;
  expect(dialog.get()).toBeUndefined();
});
