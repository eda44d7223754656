import * as z from "zod";

/** What a rule or a script is known by in history and in plans. It is set when its name first changes. */
export const Id = z.string().min(1).optional().meta({ format: "id" });

/** Until it is renamed, a thing's id is its name. So what was stored before there were ids has them too. */
export const idOf = ({ id, name }: { id?: string; name: string }): string => id ?? name.trim();
