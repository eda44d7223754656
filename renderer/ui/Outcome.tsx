import { CircleCheck, CircleX } from "lucide-react";

/** A verdict with its mark. It is cut short where there is little room. */
export function Outcome({ passed, text, size = 18 }: { passed: boolean; text: string; size?: number }) {
  const Icon = passed ? CircleCheck : CircleX;
  return (
    <span className={`row ${passed ? "pass" : "fail"}`} title={text}>
      <Icon size={size} />
      <span className="clip">{text}</span>
    </span>
  );
}
