// Send an act so that it happens once.
import { post } from "./api.js";

const DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const unanswered = new Map();

export const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** In the shape of a ULID. */
export function newKey() {
  return `0${Array.from(crypto.getRandomValues(new Uint8Array(25)), (byte) => DIGITS[byte % 32]).join("")}`;
}

/** An act that failed may have been done all the same, so trying it again uses the same key. */
export async function act(path, body = {}) {
  const what = JSON.stringify([path, body]);
  if (!unanswered.has(what)) unanswered.set(what, newKey());
  const done = await post(path, { ...body, key: unanswered.get(what) });
  unanswered.delete(what);
  return done.text;
}
