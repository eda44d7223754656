import { app, type IpcMainInvokeEvent, ipcMain, protocol, type Session } from "electron";
import type { Site } from "../cli/serve/site.ts";
import { isAppUrl, isLocalUrl, SCHEME } from "./address.ts";

/** Copy buttons, and keeping the history safe from eviction. */
const PERMISSIONS = new Set(["clipboard-sanitized-write", "persistent-storage"]);

/** Must be called before the app is ready. */
export function hardenApp(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
  app.on("web-contents-created", (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.on("will-attach-webview", (event) => event.preventDefault());
    contents.on("will-frame-navigate", (event) => {
      const isReload = event.url === contents.getURL();
      if (!isReload) event.preventDefault();
    });
  });
}

/** Leaves the session the site, and nothing else to load. */
export function confineSession(session: Session, site: Site): void {
  session.protocol.handle(SCHEME, ({ method, url }) =>
    isAppUrl(url) ? site.respond(method, new URL(url).pathname) : Response.error(),
  );
  session.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !isLocalUrl(url) }));
  session.setPermissionCheckHandler((_contents, permission) => PERMISSIONS.has(permission));
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(PERMISSIONS.has(permission)));
  // The spellchecker downloads a dictionary for each of its languages.
  session.setSpellCheckerLanguages([]);
}

/** Answers a channel, for the app's own top frame only. */
export function answer(channel: string, handler: (...message: unknown[]) => unknown): void {
  ipcMain.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, ...message: unknown[]) => {
    if (!senderFrame || senderFrame.parent || !isAppUrl(senderFrame.url)) throw new Error("Unknown sender");
    return handler(...message);
  });
}
