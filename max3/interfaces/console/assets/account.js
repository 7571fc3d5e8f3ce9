// The drawer behind the member's name: the theme, the keys and signing out.
import { leave, post } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { titled } from "./lib/format.js";
import { drawer } from "./lib/overlays.js";
import { badge, button, facts } from "./lib/ui.js";

const THEMES = { "": "System", light: "Light", dark: "Dark", phosphor: "Phosphor" };
const KEYS = [
  ["1 – 5", "Go to a view"],
  ["/", "Write, or search"],
  ["Space", "Hold to talk, in Chat"],
  ["Esc", "Close, or stop MAX speaking"],
  ["t", "Next theme"],
  ["?", "This panel"],
];
const page = document.documentElement;
const announce = () => dispatchEvent(new Event("themechange"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", announce);

function setTheme(name) {
  if (name) page.dataset.theme = name;
  else delete page.dataset.theme;
  localStorage.setItem("theme", name);
  announce();
}

export function nextTheme() {
  const names = Object.keys(THEMES);
  setTheme(names[(names.indexOf(page.dataset.theme ?? "") + 1) % names.length]);
}

export function openAccount(me) {
  const chips = Object.entries(THEMES).map(([name, label]) => {
    const onclick = ({ target }) => {
      setTheme(name);
      chips.forEach((chip) => (chip.ariaPressed = String(chip === target)));
    };
    return h("button.chip", { "aria-pressed": String(name === (page.dataset.theme ?? "")), onclick }, label);
  });
  drawer(
    `Signed in as ${titled(me.name)}`,
    h("p.muted", "You see your own things, what others have shared with you, and world knowledge."),
    me.read_only && h("p", badge("This home is a read-only replay", "warn")),
    h("section.stack", h("h3", "Theme"), h("div.row", { role: "group", "aria-label": "Theme" }, chips)),
    h("section.stack", h("h3", "Keys"), facts(KEYS.map(([key, what]) => [h("kbd", key), what]))),
    h("div.row", button("Sign out", () => post("/api/signout").then(leave)), h("a.button.quiet", { href: "#/api" }, "API reference")),
  );
}
