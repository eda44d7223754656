import { expect, test } from "vitest";
import { APP_URL, isAppUrl, isLocalUrl } from "../../electron/address.ts";

test("the app stays at the origin that holds everyone's history", () => {
  expect(APP_URL).toBe("assay://app/");
});

test.each([
  ["assay://app/assets/a.js", true, true],
  ["blob:assay://app/1", false, true],
  ["assay://app.example/", false, false],
  ["https://example.com/assay://app/", false, false],
  ["ws://localhost/", false, false],
  ["file:///data/orders.csv", false, false],
])("%s is the app: %s; may load: %s", (url, app, local) => {
  expect([isAppUrl(url), isLocalUrl(url)]).toEqual([app, local]);
});
