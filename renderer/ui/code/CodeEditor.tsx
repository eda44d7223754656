import type { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { type EditorSetting, openEditor } from "./editor.ts";

export default function CodeEditor(setting: EditorSetting) {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const current = useEffectEvent(() => setting);

  useEffect(() => {
    editor.current = frame.current ? openEditor(frame.current, current) : undefined;
    return () => editor.current?.destroy();
  }, []);

  // While the user types, the editor is ahead of the value.
  useEffect(() => {
    const view = editor.current;
    if (!view || view.hasFocus || view.state.doc.toString() === setting.value) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: setting.value } });
  }, [setting.value]);

  return <div className="code" data-language={setting.language} ref={frame} />;
}
