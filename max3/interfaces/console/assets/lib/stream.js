// The page's one connection for live updates.
import { get, leave, proof } from "./api.js";

const RETRY_MS = 3000;
const bus = new EventTarget();
const tell = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));
let [source, member, position, isKeeper] = [null, null, null, false];

/** `name` is "entry", "erased", "notice" or "link" (whether the stream is up). */
export const on = (name, listener, signal) => bus.addEventListener(name, (event) => listener(event.detail), { signal });

function ready({ data }) {
  if (member && member !== data) return leave(); // someone else has signed in, in another tab
  tell("link", true);
  if (member) tell("erased", []); // anything may have been withdrawn during the break
  member = data;
}

function broken({ target }) {
  tell("link", false);
  if (target.readyState !== EventSource.CLOSED) return; // the browser is resuming by itself
  get("/api/me").catch(() => {}); // this leaves, if the session has ended
  setTimeout(adjust, RETRY_MS);
}

// A browser makes only six connections to a server. So of the hidden tabs, one alone keeps its stream, for timers.
function adjust() {
  if (document.hidden && !isKeeper) return source?.close();
  if (source && source.readyState !== EventSource.CLOSED) return;
  // It goes on from where the last one stopped, to hear what was erased in between.
  source = new EventSource(`/api/stream?notices=true&proof=${proof()}${position ? `&after=${position}` : ""}`);
  for (const name of ["ready", "entry"]) source.addEventListener(name, (event) => (position = event.lastEventId));
  for (const name of ["entry", "erased", "notice"]) source.addEventListener(name, (event) => tell(name, JSON.parse(event.data)));
  source.addEventListener("signedout", leave);
  source.addEventListener("ready", ready);
  source.addEventListener("error", broken);
}

export function connect() {
  adjust();
  document.addEventListener("visibilitychange", adjust);
  navigator.locks.request("keeper", () => {
    isKeeper = true;
    adjust();
    return new Promise(() => {}); // until the tab is closed
  });
}
