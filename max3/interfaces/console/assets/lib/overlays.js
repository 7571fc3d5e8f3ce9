// Native dialogs, which trap the focus, close on Escape and give the focus back.
import { fill, h, prose } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 4000;
const MS_PER_LETTER = 40; // a long message needs longer
const toasts = h("div.toasts", { popover: "manual", role: "status" });

export function toast(text, tone) {
  const note = h("p.toast", { class: tone }, tone === "bad" ? prose(text) : text);
  if (!toasts.isConnected) document.body.append(toasts);
  toasts.togglePopover(false); // showing it afresh lifts it over an open dialog
  toasts.togglePopover(true);
  toasts.append(note);
  setTimeout(() => note.remove(), TOAST_MS + MS_PER_LETTER * note.textContent.length);
}

function open(selector, label, ...children) {
  const dialog = h(selector, { "aria-label": label?.textContent ?? label }, h("div.stack", children));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `quotes` are the IDs of what it shows. With them, it outlasts the erasure of anything else. */
export function confirm({ title, body, quotes, action = "Confirm", danger = false }) {
  const choice = (label, value, props) => h("button.button", { onclick: () => dialog.close(value), ...props }, label);
  const dialog = open(
    "dialog.confirm",
    title,
    h("h2", title),
    body && h("div.muted", body),
    h("footer.row", choice("Cancel", "", { autofocus: true }), choice(action, "yes", { class: danger ? "danger" : "primary" })),
  );
  dialog.quotes = quotes;
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

export function drawer(title, ...children) {
  const body = h("div.stack.drawer-body", children);
  const close = () => dialog.close();
  const closer = h("button.button.quiet.icon-only", { "aria-label": "Close", onclick: close }, icon("close"));
  const dialog = open("dialog.drawer", title, h("header.spread", h("h2", title), closer), body);
  return { body, close };
}

/** All of them or, given the IDs that were erased, those that may show one. */
export function closeDialogs(erased = []) {
  const isSpared = ({ quotes }) => quotes && erased.length && !quotes.some((id) => erased.includes(id));
  document.querySelectorAll("dialog").forEach((dialog) => isSpared(dialog) || dialog.close());
}

export const clearToasts = () => fill(toasts);
