/** Hidden files, Office's lock files, and what archivers and senders add beside the data. */
export const isExtra = (path: string): boolean =>
  /(?:^|\/)(?:__MACOSX\/|\.(?![./])|~\$|(?:read_?me|licen[cs]e)[^/]*$)|\.(?:pdf|md|docx?)$/i.test(path);
