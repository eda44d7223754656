/** A regular expression that matches just this text, in JavaScript and in RE2. */
export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
