import { get } from "../../lib/api.js";
import { fill, h, prose } from "../../lib/dom.js";
import { bytes, number, plural } from "../../lib/format.js";
import { badge, card, load, stat, table } from "../../lib/ui.js";
import { topology } from "./topology.js";

const NONE = "–";
const sum = (values) => values.reduce((total, value) => total + (value ?? 0), 0);
const ofACore = (share) => (share === null ? NONE : `${(100 * share).toFixed(1)}%`);

export function actors(body) {
  const [figures, wiring, list] = [h("div.stack"), h("div"), h("div")];
  let map, last;
  fill(body, figures, card("Topology", wiring), card({ title: "Actors", hint: "Lag is in events behind the log. Load is a share of one core." }, list));

  function show(vitals) {
    const loadOf = ({ name, pid, cpu_s }) => {
      const before = last?.actors.find((each) => each.name === name && each.pid === pid);
      return before?.cpu_s == null || cpu_s === null ? null : Math.max(0, cpu_s - before.cpu_s) / (vitals.at_s - last.at_s);
    };
    const rows = vitals.actors.map((actor) => ({ ...actor, load: loadOf(actor) }));
    const isLoadKnown = rows.some((row) => row.load !== null);
    const health = (row) => [
      badge(row.problem ?? "healthy", row.healthy ? "good" : "bad"),
      row.set_aside.length > 0 && badge(`${plural(row.set_aside.length, "event")} set aside`, "warn"),
    ];
    const columns = [
      { label: "Actor", cell: (row) => h("strong", row.name) },
      { label: "Health", cell: health, wide: true },
      { label: "Lag", cell: (row) => (row.lag === null ? NONE : number(row.lag)), numeric: true },
      { label: "Memory", cell: (row) => (row.memory === null ? NONE : bytes(row.memory)), numeric: true },
      { label: "Load", cell: (row) => ofACore(row.load), numeric: true },
    ];
    last = vitals;
    map?.mark(rows);
    fill(list, rows.length ? table(columns, rows, { caption: "Actors" }) : h("p.muted", "MAX is not running."));
    return [
      vitals.notices.map((notice) => h("p.system-notice", prose(notice))),
      h(
        "div.stats",
        stat("Healthy", `${rows.filter((row) => row.healthy).length} of ${rows.length}`, "actors"),
        stat("Events", number(vitals.events), `${bytes(vitals.spare_disk)} of disk free`),
        stat("Actors’ memory", bytes(sum(rows.map((row) => row.memory))), `${bytes(vitals.spare_memory)} of ${bytes(vitals.memory)} free`),
        stat("Actors’ load", ofACore(isLoadKnown ? sum(rows.map((row) => row.load)) : null), "of one core"),
      ),
    ];
  }

  function draw(found) {
    map = topology(found);
    map.mark(last?.actors ?? []);
    return map.element;
  }

  // A reading can take seconds while an actor is ill, so the view doesn't wait for one and they never pile up.
  let reading;
  const poll = () => (reading ??= load(figures, () => get("/api/system/vitals"), show).finally(() => (reading = null)));
  async function refresh() {
    if (!map) await load(wiring, () => get("/api/system/topology"), draw);
    poll();
  }
  return { refresh, poll, onEvent: (entry) => map?.pulse(entry) };
}
