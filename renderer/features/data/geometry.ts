import type { GridColumn } from "./table.ts";

export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 56;
/** Browsers cut scroll height off at about 33 million device pixels. Past this, a pixel stands for more than one. */
const TALLEST = 8_000_000;
const CHARACTER_WIDTH = 7.4;
const COLUMN_WIDTHS = { least: 104, most: 320 };

/** Maps a scroll bar of limited length onto any number of rows. `height` is the room below the header. */
export function scrolling(rows: number, height: number) {
  const trueHeight = rows * ROW_HEIGHT;
  const scrollHeight = Math.min(trueHeight, TALLEST);
  const scale = trueHeight > scrollHeight ? (trueHeight - height) / (scrollHeight - height) : 1;
  return {
    scrollHeight,
    /** The rows in sight, and where in the scrolled area row 0 would have to lie for them to be there. */
    at(scrollTop: number) {
      const offset = Math.max(0, Math.min(scrollTop * scale, trueHeight - height));
      return {
        first: Math.floor(offset / ROW_HEIGHT),
        end: Math.min(rows, Math.ceil((offset + height) / ROW_HEIGHT)),
        origin: scale === 1 ? 0 : scrollTop - offset,
      };
    },
    /** The nearest scroll position that shows all of a row. */
    revealing(row: number, scrollTop: number): number {
      const latest = Math.floor((row * ROW_HEIGHT) / scale);
      const earliest = Math.ceil(((row + 1) * ROW_HEIGHT - height) / scale);
      return Math.min(latest, Math.max(earliest, scrollTop));
    },
  };
}

export function widthOf({ name, commonest = [] }: GridColumn): number {
  const characters = Math.max(name.length + 2, ...commonest.map(({ text }) => text.length));
  return Math.round(
    Math.max(COLUMN_WIDTHS.least, Math.min(COLUMN_WIDTHS.most, 36 + characters * CHARACTER_WIDTH)),
  );
}

/** For the row number, and again for the line. */
export const gutterWidth = (rows: number): number => Math.max(56, 32 + 8 * rows.toLocaleString("en").length);
