import { ReadSettings } from "../read/settings.ts";

/** The label for an encoding as Python or Java spell it, such as `utf-8-sig`, `latin-1`, `utf_16_le` and `cp932`. */
export function encodingNamed(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[-_](?:sig|bom)$/, "");
  const dashed = plain.replaceAll("_", "-");
  const spellings = [
    plain,
    dashed,
    dashed.replaceAll("-", ""),
    dashed.replace(/-(?=[lb]e$)/, ""),
    dashed.replace(/^cp/, "windows-"),
    dashed.replace(/^cp/, "ms"),
  ];
  return spellings.find((label) => ReadSettings.shape.encoding.safeParse(label).success);
}
