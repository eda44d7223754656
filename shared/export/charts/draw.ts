import { parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import { CONFIG } from "./style.ts";

/** A chart as SVG markup, with all text escaped. Expressions are interpreted, since the page may not compile code. */
export async function draw(spec: TopLevelSpec): Promise<string> {
  const dataflow = parse(compile(spec, { config: CONFIG }).spec, undefined, { ast: true });
  const view = new View(dataflow, { renderer: "none", expr: expressionInterpreter });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}
