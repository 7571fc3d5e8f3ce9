// The member's timers, alarms and reminders.
import { act, zone } from "../../lib/acting.js";
import { get } from "../../lib/api.js";
import { h, redraw } from "../../lib/dom.js";
import { when } from "../../lib/format.js";
import { toast } from "../../lib/overlays.js";
import { badge, button, card, empty, field, form, load } from "../../lib/ui.js";

const two = (n) => String(n).padStart(2, "0");

function remaining(entry) {
  const seconds = Math.max(0, Math.ceil(entry.left ?? (new Date(entry.due) - Date.now()) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function reminders(view) {
  const shown = h("div");
  let clocks = [];
  const refresh = () => load(shown, async () => (await get("/api/agenda")).entries, draw);
  const tick = () => clocks.forEach(([element, entry]) => (element.textContent = remaining(entry)));

  function row(entry) {
    const cancel = async () => {
      toast(await act(`/api/agenda/entries/${entry.id}/cancel`));
      await refresh();
    };
    const isTimer = entry.kind === "timer" || !entry.due;
    const time = isTimer ? h("span.memory-clock", { role: "timer" }) : h("time", { datetime: entry.due }, when(entry.due));
    if (isTimer) clocks.push([time, entry]);
    return h(
      "li.memory-entry",
      h(
        "div.memory-words",
        h("p.memory-text", { id: `entry-${entry.id}` }, entry.subject || entry.name),
        h("div.memory-meta.muted.small", time, badge(entry.kind), !entry.due && badge("paused", "warn"), entry.repeats),
      ),
      !view.me.read_only &&
        button("Cancel", cancel, { kind: "quiet", small: true, "aria-describedby": `entry-${entry.id}`, "data-key": entry.id }),
    );
  }

  function draw(entries) {
    clocks = [];
    const nothing = empty("Nothing is coming up", "Set a reminder or a timer here, or ask in Chat.");
    redraw(shown, entries.length ? h("ul.list", entries.map(row)) : nothing);
    tick();
  }

  function setter(kind, action, ...fields) {
    const set = async (values) => {
      toast(await act("/api/agenda/entries", { ...values, kind, zone: zone() }), "good");
      made.reset();
      await refresh();
    };
    const made = form(set, fields, h("div.row", button(action, null, { kind: "primary", icon: "plus", type: "submit" })));
    return card(`New ${kind}`, made);
  }

  const input = (name, placeholder, required = true) => h("input", { name, placeholder, required, maxlength: 200, autocomplete: "off" });
  const setters = h(
    "div.stack",
    setter("reminder", "Set reminder", field("About", input("subject", "Ring the vet")), field("When", input("when", "Tomorrow at 9am"), "It can repeat: “every Monday at 18:00”.")),
    setter("timer", "Start timer", field("How long", input("when", "10 minutes")), field("Label, if any", input("subject", "Pasta", false))),
  );
  return { element: h("div.memory-split", card("Coming up", shown), !view.me.read_only && setters), refresh, tick };
}
