// Keep the proof that a sign-in hands over, and take it out of the address. It runs first, as other tabs wait for it.
if (new URLSearchParams(location.search).has("proof")) {
  localStorage.setItem("proof", new URLSearchParams(location.search).get("proof"));
  history.replaceState(null, "", `/${location.hash}`);
}
