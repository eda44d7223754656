import { markup } from "../markup.ts";

// The fixed parts of an .xlsx file, as ECMA-376 asks for them.

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml";

const repeatNumbered = (count: number, write: (number: number) => string) =>
  Array.from({ length: count }, (_, at) => write(at + 1)).join("");

export const contentTypes = (
  sheets: number,
): string => `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/>
${repeatNumbered(sheets, (number) => `<Override PartName="/xl/worksheets/sheet${number}.xml" ContentType="${TYPES}.worksheet+xml"/>`)}
</Types>`;

const relations = (inner: string) =>
  `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${inner}</Relationships>`;
const relation = (id: string, type: string, target: string) =>
  `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;

export const rootRelations = relations(relation("book", "officeDocument", "xl/workbook.xml"));

export const sheetRelations = (sheets: number): string =>
  relations(
    relation("styles", "styles", "styles.xml") +
      repeatNumbered(sheets, (number) =>
        relation(`sheet${number}`, "worksheet", `worksheets/sheet${number}.xml`),
      ),
  );

export interface SheetEntry {
  name: string;
  number: number;
  /** The cells under its filters, such as `A1:F20`. */
  filtered?: string;
}

/** Spreadsheets look for a filter's range under a hidden name when they sort. */
export function workbookPart(sheets: readonly SheetEntry[]): string {
  const filters = sheets.flatMap(({ name, filtered }, at) =>
    filtered
      ? `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">'${markup`${name}`.text}'!${filtered.replace(/[A-Z]+|\d+/g, "$$$&")}</definedName>`
      : [],
  );
  return `${XML}<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>
${sheets.map(({ name, number }) => `<sheet name="${markup`${name}`.text}" sheetId="${number}" r:id="sheet${number}"/>`).join("")}
</sheets>${filters.length > 0 ? `<definedNames>${filters.join("")}</definedNames>` : ""}</workbook>`;
}

const [PLAIN, BOLD, LARGE, RED, GREEN] = [0, 1, 2, 3, 4];
const [UNFILLED, GREY, PINK] = [0, 2, 3];
const [GENERAL, DATE, TIMESTAMP, TEXT] = [0, 14, 22, 49];

const LOOKS = {
  number: { font: PLAIN, fill: UNFILLED, format: GENERAL, wraps: false },
  date: { font: PLAIN, fill: UNFILLED, format: DATE, wraps: false },
  timestamp: { font: PLAIN, fill: UNFILLED, format: TIMESTAMP, wraps: false },
  text: { font: PLAIN, fill: UNFILLED, format: TEXT, wraps: false },
  prose: { font: PLAIN, fill: UNFILLED, format: GENERAL, wraps: true },
  head: { font: BOLD, fill: GREY, format: TEXT, wraps: false },
  label: { font: BOLD, fill: UNFILLED, format: TEXT, wraps: false },
  title: { font: LARGE, fill: UNFILLED, format: TEXT, wraps: false },
  flagged: { font: RED, fill: PINK, format: TEXT, wraps: false },
  failed: { font: RED, fill: UNFILLED, format: TEXT, wraps: false },
  passed: { font: GREEN, fill: UNFILLED, format: TEXT, wraps: false },
};
export type Style = keyof typeof LOOKS;

export const STYLE_NUMBERS = Object.fromEntries(Object.keys(LOOKS).map((name, at) => [name, at]));

const font = (weight: string, size: number, colour: string) =>
  `<font>${weight}<sz val="${size}"/><color rgb="FF${colour}"/><name val="Calibri"/></font>`;
const fill = (colour: string) =>
  `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;
const looks = Object.values(LOOKS).map(
  (look) =>
    `<xf numFmtId="${look.format}" fontId="${look.font}" fillId="${look.fill}" borderId="0" xfId="0" applyNumberFormat="1" ` +
    `applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left" vertical="top" wrapText="${Number(look.wraps)}"/></xf>`,
);

export const STYLES = `${XML}<styleSheet xmlns="${SCHEMAS}/spreadsheetml/2006/main">
<fonts>${font("", 11, "1C2024")}${font("<b/>", 11, "1C2024")}${font("<b/>", 16, "1C2024")}${font("<b/>", 11, "B3261E")}${font("<b/>", 11, "2B6E4A")}</fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>${fill("EDEDE9")}${fill("F9E0DE")}</fills>
<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs>${looks.join("")}</cellXfs>
</styleSheet>`;
