/** The response headers of the app's files. The desktop shell and the loopback server send the same. */

/** The build writes this wherever the page needs a nonce; each response replaces it with a fresh one. */
export const NONCE_PLACEHOLDER = "__CSP_NONCE__";

/** The build puts the workers' entry scripts in this folder, and nothing else. */
export const WORKER_FOLDER = "worker";

const CONTENT_TYPES: Record<string, string> = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  woff: "font/woff",
  woff2: "font/woff2",
};

const OPAQUE_BYTES = "application/octet-stream";

const NOTHING_ALLOWED = "default-src 'none'";

/** A worker obeys its own script's policy, not the page's. Arquero compiles expressions, so it needs eval. */
const WORKER_POLICY = [
  NOTHING_ALLOWED,
  "script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
].join("; ");

function pagePolicy(nonce: string): string {
  return [
    NOTHING_ALLOWED,
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "worker-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function headers(contentType: string, policy: string, caching = "no-store"): Record<string, string> {
  return {
    "Content-Type": contentType,
    "Content-Security-Policy": policy,
    "Cache-Control": caching,
    "Cross-Origin-Opener-Policy": "same-origin",
    // With this, threads may share memory.
    "Cross-Origin-Embedder-Policy": "require-corp",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
  };
}

export function pageHeaders(nonce: string): Record<string, string> {
  return headers(CONTENT_TYPES.html, pagePolicy(nonce));
}

/** For any built file but the page, by its path from the root of the app. */
export function assetHeaders(path: string): Record<string, string> {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  const policy = path.startsWith(`/${WORKER_FOLDER}/`) ? WORKER_POLICY : NOTHING_ALLOWED;
  // Names under assets/ hold a hash of the content. Caching them lets the browser keep compiled WASM.
  const caching = path.startsWith("/assets/") ? "max-age=31536000, immutable" : undefined;
  return headers(CONTENT_TYPES[extension] ?? OPAQUE_BYTES, policy, caching);
}

/** For a file of the user's, which must never be rendered, run or cached. */
export function dataHeaders(): Record<string, string> {
  return headers(OPAQUE_BYTES, NOTHING_ALLOWED);
}
