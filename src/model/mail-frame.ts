/** The frame in which the web app shows a sender's HTML. Without `allow-scripts`, sharing the origin gives it nothing. */
export const FRAME_SANDBOX = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";

/** An empty page whose policy allows remote images. A `srcdoc` frame inherits the app's policy, which does not. */
export const REMOTE_FRAME_PATH = "/mail-frame.html";

export function framePolicy(imageSources: string): string {
  return `default-src 'none'; img-src ${imageSources}; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
}
