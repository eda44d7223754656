/** Browsers keep history by origin, so on another port it would look lost. */
export const DEFAULT_PORT = 27729;
