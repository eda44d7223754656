import { readFile } from "node:fs/promises";
import { messageOf, Problem } from "../shared/basics/problem.ts";
import { type Plan, parsePlan } from "../shared/plan/plan.ts";
import { attempt } from "./files.ts";

export interface PlanOptions {
  plan?: string;
  sheet?: string;
}

export async function loadPlan({ plan: path, sheet }: PlanOptions): Promise<Plan> {
  const plan = path === undefined ? {} : parsePlan(await readDocument(path));
  return sheet === undefined ? plan : { ...plan, read: { ...plan.read, sheet } };
}

async function readDocument(path: string): Promise<unknown> {
  const text = new TextDecoder().decode(await attempt(`read the plan ${path}`, () => readFile(path)));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(`The plan ${path} is not valid JSON: ${messageOf(error)}.`);
  }
}
