/** What to select once some items leave a list: the next after them, or at its end the last before them. */
export function neighbourOf(listed: readonly string[], leaving: readonly string[]): string | undefined {
  const stays = (id: string) => !leaving.includes(id);
  return listed.slice(listed.findIndex((id) => !stays(id))).find(stays) ?? listed.findLast(stays);
}
