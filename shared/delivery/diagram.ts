import { Graph, layout } from "@dagrejs/dagre";
import { groupBy, sum, uniqueItems } from "../basics/lists.ts";
import { count, shorten } from "../basics/wording.ts";
import { type HeldRelationship, tablesOf } from "../history/membership.ts";

// In pixels.
const BOX = { height: 32, padding: 40 };
const LETTER_WIDTH = 7;
const LABEL_HEIGHT = 18;
const SPACING = { nodesep: 16, edgesep: 12, marginx: 4, marginy: 4 };
const RANK_GAPS = { LR: 56, TB: 36 };
const LONGEST_NAME = 24;

interface Point {
  x: number;
  y: number;
}

export interface Diagram {
  width: number;
  height: number;
  /** Each by its top left corner. */
  boxes: (Point & { table: string; title: string; width: number; height: number; refersToItself: boolean })[];
  /** From a child to its parent, for all the relationships between the two. */
  arrows: { id: string; path: string; label?: Point & { text: string }; isDiscovered: boolean }[];
}

/** Lays out the tables that have relationships. Children stand left of their parents, or above them if that fits `room` better. */
export function diagramOf(relationships: readonly HeldRelationship[], room = Infinity): Diagram {
  const across = laidOut(relationships, "LR");
  if (across.width <= room) return across;
  const down = laidOut(relationships, "TB");
  return down.width < across.width ? down : across;
}

function laidOut(relationships: readonly HeldRelationship[], rankdir: keyof typeof RANK_GAPS): Diagram {
  const graph = new Graph().setGraph({ rankdir, ranksep: RANK_GAPS[rankdir], ...SPACING });
  const tables = uniqueItems(relationships.flatMap(tablesOf)).sort();
  // By position, since the library keeps its nodes in a plain object, where some names have a meaning.
  const idOf = (table: string) => `table ${tables.indexOf(table)}`;
  const titleOf = (table: string) => shorten(table, LONGEST_NAME);
  for (const table of tables)
    graph.setNode(idOf(table), {
      width: BOX.padding + LETTER_WIDTH * titleOf(table).length,
      height: BOX.height,
    });

  const between = relationships.filter(({ from, to }) => from.table !== to.table);
  const pairs = [...groupBy(between, ({ from, to }) => idOf(from.table) + idOf(to.table))].map(
    ([id, held]) => {
      const orphans = sum(held.map((relationship) => relationship.orphans));
      const text = orphans > 0 ? count(orphans, "orphan") : "";
      const ends = [idOf(held[0].from.table), idOf(held[0].to.table)] as const;
      graph.setEdge(
        ...ends,
        text ? { width: LETTER_WIDTH * text.length, height: LABEL_HEIGHT, labelpos: "c" } : {},
      );
      return { id, ends, text, isDiscovered: held.every(({ origin }) => origin === "discovered") };
    },
  );
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: tables.map((table) => {
      const { x, y, width, height } = graph.node(idOf(table));
      const refersToItself = relationships.some(({ from, to }) => from.table === table && to.table === table);
      return {
        table,
        title: titleOf(table),
        x: x - width / 2,
        y: y - height / 2,
        width,
        height,
        refersToItself,
      };
    }),
    arrows: pairs.map(({ id, ends, text, isDiscovered }) => {
      const { points, x, y } = graph.edge(...ends);
      const [child, parent] = ends.map((end) => graph.node(end));
      const bends: Point[] = points.slice(1, -1);
      const meet = rankdir === "LR" ? atSide : atTopOrBottom;
      const route = [meet(child, bends[0]), ...bends, meet(parent, bends[bends.length - 1])];
      return { id, path: curveThrough(route), label: text ? { x, y, text } : undefined, isDiscovered };
    }),
  };
}

type Box = Point & { width: number };

// An arrow meets a box on the edge that faces the other rank. On any other, it would pass behind the box's neighbours.
const atSide = (box: Box, toward: Point): Point => ({
  x: box.x + (Math.sign(toward.x - box.x) * box.width) / 2,
  y: leaning(box.y, toward.y, BOX.height),
});
const atTopOrBottom = (box: Box, toward: Point): Point => ({
  x: leaning(box.x, toward.x, box.width),
  y: box.y + (Math.sign(toward.y - box.y) * BOX.height) / 2,
});

/** A little off the middle of an edge, so that several arrows stay apart. */
const leaning = (middle: number, toward: number, length: number) =>
  middle + Math.max(-length, Math.min(length, toward - middle)) / 4;

/** An SVG path that rounds each corner. */
function curveThrough([first, ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map(({ x, y }, at) => {
    const next = rest[at + 1];
    const end = at === rest.length - 2 ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x},${y} ${end.x},${end.y}`;
  });
  return `M${first.x},${first.y} ${bends.join(" ")}`;
}
