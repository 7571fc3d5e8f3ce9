import { h } from "./dom.js";

const GONE = "The console isn’t answering. Run `max3 console` for a new link.";

/** Other ports are sent the cookie too, but can't read this. */
export const proof = () => localStorage.getItem("proof") ?? "";

async function request(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { "Max3-Proof": proof(), ...(isJson && { "Content-Type": "application/json" }) };
  const response = await fetch(path, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => {
    throw new Error(GONE);
  });
  if (response.status === 401) leaveFor("/signin"); // with a cookie but no proof, "/" would load and fail for ever
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? GONE);
  if (response.status === 204) return null;
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.blob();
}

export function get(path, params = {}) {
  const pairs = Object.entries(params).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each]));
  return request("GET", pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path);
}

export const post = (path, body) => request("POST", path, body);
export const put = (path, body) => request("PUT", path, body);
export const del = (path) => request("DELETE", path);

function leaveFor(path) {
  document.body.replaceChildren();
  history.replaceState(null, "", path);
  location.reload();
}

/** Show nothing more of a member who is no longer signed in. */
export const leave = () => leaveFor("/");

export function download(name, content) {
  const blob = content instanceof Blob ? content : new Blob([JSON.stringify(content, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
