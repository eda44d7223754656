import { likely } from "../../findings/detection.ts";
import { type Detector, faultsAmong } from "./fault.ts";
import { codesBeyondAscii } from "./garbled.ts";

/** Latin letters, each above the Cyrillic one that looks the same. */
const [LATIN, CYRILLIC] = [
  "aceijopxyABCEHIJKMOPTX",
  "\u0430\u0441\u0435\u0456\u0458\u043E\u0440\u0445\u0443\u0410\u0412\u0421\u0415\u041D\u0406\u0408\u041A\u041C\u041E\u0420\u0422\u0425",
];
const MEETING = /[a-zA-Z]\p{sc=Cyrillic}|\p{sc=Cyrillic}[a-zA-Z]/u;
/** A shorter word may be a code or a unit. */
const WORD = /\p{L}{3,}/gu;

/** A letter typed on the other keyboard layout. The word looks right, and no search or join finds it. */
export const lookAlikes: Detector = {
  kind: "garbled",
  subject: "alphabets",
  importance: "medium",
  phrase: () => ["mixes Latin and Cyrillic letters in a word", "mix Latin and Cyrillic letters in a word"],
  remark: "The letters look alike, but differ in a search or a join.",
  find: ({ column }) =>
    faultsAmong(column, codesBeyondAscii(column.texts), (text) => {
      const mixed = MEETING.test(text) && text.match(WORD)?.find((word) => inOneAlphabet(word) !== word);
      return mixed
        ? { suggestion: likely(text.replace(WORD, inOneAlphabet)), excerpt: [mixed, inOneAlphabet(mixed)] }
        : undefined;
    }),
};

/** The word in the alphabet that has letters of its own in it. With both or neither, it stays. */
function inOneAlphabet(word: string): string {
  const written = (from: string, to: string) =>
    Array.from(word, (letter) => to[from.indexOf(letter)] ?? letter).join("");
  const [cyrillic, latin] = [written(LATIN, CYRILLIC), written(CYRILLIC, LATIN)];
  const [isCyrillic, isLatin] = [/^\p{sc=Cyrillic}+$/u.test(cyrillic), /^\p{sc=Latin}+$/u.test(latin)];
  if (isCyrillic === isLatin) return word;
  return isCyrillic ? cyrillic : latin;
}
