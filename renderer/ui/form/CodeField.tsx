import { lazy, Suspense, use } from "react";
import { Captioned } from "../fields.tsx";
import { type FieldProps, FormContext } from "./form.ts";

const CodeEditor = lazy(() => import("../code/CodeEditor.tsx"));

/** For a text whose `format` is `expression`, `query` or `javascript`. */
export function CodeField({ shape, label, path, value = "", onChange }: FieldProps<string>) {
  const { columns, namesAt, choices } = use(FormContext);
  const language = shape.format === "javascript" || shape.format === "query" ? shape.format : "expression";
  return (
    <Captioned caption={label}>
      <Suspense fallback={<div className="code" data-language={language} />}>
        <CodeEditor
          language={language}
          label={label}
          value={value}
          example={shape.examples?.[0]?.toString()}
          columns={namesAt?.(path) ?? columns}
          tables={choices?.table}
          functions={choices?.function ?? []}
          onChange={(code) => onChange(code || undefined)}
        />
      </Suspense>
    </Captioned>
  );
}
