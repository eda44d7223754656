import { autocompletion, type CompletionSource, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { PostgreSQL } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { mistakesIn } from "../../../shared/workspace/mistakes.ts";

export interface EditorSetting {
  language: "expression" | "query" | "javascript";
  label: string;
  value: string;
  example?: string;
  /** The columns and the user's functions that the code may name. */
  columns: readonly string[];
  functions: readonly string[];
  /** For a query. */
  tables?: readonly string[];
  onChange(value: string): void;
}

const LINT_DELAY_MS = 400;
const COMMON_FUNCTIONS =
  "abs avg coalesce count date_diff length levenshtein lower max min now round sum trim upper year".split(
    " ",
  );

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
  { tag: [tags.string, tags.regexp], color: "var(--pass)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const LOOK = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "20px" },
  ".cm-content": { padding: "5px 2px", caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--raised)", boxShadow: "var(--shadow)" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--chosen)", color: "var(--text)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px", fontFamily: "var(--mono)" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
  ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--fail)" },
});

/** `current` gives the setting as it is now, since the columns may change while the editor is open. */
export function openEditor(parent: HTMLElement, current: () => EditorSetting): EditorView {
  const { language, label, value, example = "" } = current();
  const faultsIn = ({ state }: EditorView): Diagnostic[] => {
    // Only DuckDB can parse a whole query.
    if (language === "query") return [];
    const mistakes =
      language === "expression"
        ? mistakesIn(state.doc.toString(), current().columns)
        : syntaxMistakesIn(state);
    return mistakes.map((mistake) => ({ ...mistake, severity: "error" }));
  };
  const completions = [{ autocomplete: namesIn(current) }];
  return new EditorView({
    parent,
    doc: value,
    extensions: [
      language === "javascript" ? javascript() : PostgreSQL.language,
      EditorState.languageData.of(() => completions),
      autocompletion({ icons: false }),
      closeBrackets(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      linter(faultsIn, { delay: LINT_DELAY_MS }),
      placeholder(example),
      syntaxHighlighting(COLOURS),
      LOOK,
      EditorView.lineWrapping,
      EditorView.cspNonce.of(document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventHandlers({ beforeinput: typeOver }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        // Taking over a new value is not an edit.
        if (docChanged && state.doc.toString() !== current().value) current().onChange(state.doc.toString());
      }),
    ],
  });
}

/** Left to the browser, typing over a coloured word writes an inline style, which the page's policy forbids. */
function typeOver({ inputType, data }: InputEvent, view: EditorView): boolean {
  // The editor hears of a selection a moment after the page has it.
  const selection = getSelection();
  if (inputType !== "insertText" || selection?.type !== "Range") return false;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const [anchor, head] = [view.posAtDOM(startContainer, startOffset), view.posAtDOM(endContainer, endOffset)];
  if (view.state.selection.main.empty) view.dispatch({ selection: { anchor, head } });
  view.dispatch(view.state.replaceSelection(data ?? ""), { userEvent: "input.type" });
  return true;
}

const namesIn =
  (current: () => EditorSetting): CompletionSource =>
  (context) => {
    const { language, columns, functions, tables = [] } = current();
    const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
    const isInString = syntaxTree(context.state).resolveInner(context.pos, -1).name === "String";
    if (!word || isInString || (word.text === "" && !context.explicit)) return null;
    const isQuoted = context.state.sliceDoc(word.from - 1, word.from) === '"';
    const inSql = (name: string) => {
      const escaped = name.replaceAll('"', '""');
      return isQuoted || /^[a-z_]\w*$/i.test(name) ? escaped : `"${escaped}"`;
    };
    // A script sees its arguments only, which are usually named after their columns.
    const written =
      language !== "javascript" ? inSql : (name: string) => name.replace(/[^\p{L}\p{N}]+/gu, "_");
    const callable = language !== "javascript" ? [...functions, ...COMMON_FUNCTIONS] : [];
    return {
      from: word.from,
      options: [
        ...columns.map((name) => ({ label: name, apply: written(name), detail: "column", boost: 1 })),
        ...(language === "query" ? tables : []).map((name) => ({
          label: name,
          apply: inSql(name),
          detail: "table",
        })),
        ...callable.map((name) => ({ label: name, detail: "function" })),
      ],
    };
  };

function syntaxMistakesIn(state: EditorState) {
  const mistakes: Omit<Diagnostic, "severity">[] = [];
  syntaxTree(state).iterate({
    enter({ type, from, to }) {
      // What is missing has no width, so the character before it takes the mark.
      const start = from < to ? from : Math.max(0, from - 1);
      if (type.isError) mistakes.push({ from: start, to, message: "JavaScript cannot be read here." });
    },
  });
  return mistakes;
}
