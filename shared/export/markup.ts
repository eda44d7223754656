/** Markup that is safe to embed as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** Builds HTML or XML. Whatever is put in stays text, unless it is markup itself. */
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(strings.reduce((text, next, at) => text + render(contents[at - 1]) + next));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object" && content !== null) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/(?![\t\n\r])\p{Cc}|[\uFFFE\uFFFF]/gu, "\uFFFD");
}
