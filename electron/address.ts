/** The scheme and host key the page's IndexedDB. Changing either would orphan everyone's history. */
export const SCHEME = "assay";
export const APP_URL = `${SCHEME}://app/`;

export const isAppUrl = (url: string): boolean => url.startsWith(APP_URL);

/** Whether the session may load a URL: only what never leaves the process. */
export const isLocalUrl = (url: string): boolean => isAppUrl(url) || /^(blob|data|devtools):/.test(url);
