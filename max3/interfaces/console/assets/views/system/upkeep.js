// Proposals, repairs and sources: lists that load again when an event of their domain passes.
import { get, post } from "../../lib/api.js";
import { debounce, fill, h, prose } from "../../lib/dom.js";
import { ago, ms, percent, plural, when } from "../../lib/format.js";
import { badge, button, card, empty, load, table } from "../../lib/ui.js";

const STAGES = {
  filed: ["being weighed"],
  waiting: ["waits for an adult", "warn"],
  announced: ["announced", "accent"],
  trying: ["on trial", "accent"],
  kept: ["kept", "good"],
  approved: ["approved", "good"],
  advised: ["advice", "warn"],
  rolled_back: ["rolled back"],
  interrupted: ["rolled back"],
};
const STOPS = { filed: "Cancel", waiting: "Decline", announced: "Cancel", trying: "Undo", kept: "Undo", advised: "Dismiss" };
const OUTCOMES = { repaired: "good", contained: "warn", failed: "bad" };
const STATES = { on: "good", waiting: "warn", trial: "warn", broken: "bad" };
const sentence = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");
const since = (time) => h("time.small.muted", { datetime: time, title: when(time) }, ago(time));

function panel(body, head, name, domain, render) {
  const place = h("div.stack");
  const refresh = () => load(place, () => get(`/api/system/${name}`), render);
  const soon = debounce(refresh, 200);
  fill(body, card(head, place));
  return { refresh, onEvent: (entry) => entry.type.startsWith(domain) && soon() };
}

export function proposals(body, view) {
  const left = (until) => `Starts in ${Math.max(0, Math.ceil((new Date(until) - Date.now()) / 1000))} s`;
  const act = (proposal, verb) => () => post(`/api/system/proposals/${proposal.id}/${verb}`).finally(made.refresh);
  const measured = (label, sample) => sample && `${label}: ${ms(sample.mean_ms)} over ${plural(sample.turns, "turn")}`;
  const line = (proposal) => {
    const { stage, until } = proposal;
    const notes = [proposal.lenses && `Lenses: ${proposal.lenses}`, measured("Before", proposal.before), measured("After", proposal.after)].filter(Boolean);
    const actions = [
      stage === "waiting" && !view.me.child && button("Approve", act(proposal, "approve"), { kind: "primary", small: true }),
      STOPS[stage] && button(STOPS[stage], act(proposal, "cancel"), { small: true }),
    ];
    return h(
      "li.system-item",
      h("div.row", badge(...(STAGES[stage] ?? [stage])), stage === "announced" ? h("strong.small", { "data-until": until }, left(until)) : since(proposal.moved_at)),
      h("strong", sentence(proposal.action)),
      h("p.muted", `${proposal.evidence} ${proposal.why}`),
      notes.length > 0 && h("p.small.muted", notes.join(" · ")),
      !view.me.read_only && actions.some(Boolean) && h("div.row", actions),
    );
  };
  const hint = "MAX may try a small change of its own settings after 30 seconds’ notice. Anything else waits for an adult.";
  const made = panel(body, { title: "Proposals", hint }, "proposals", "observer.", (found) => [
    !found.autonomy && h("p.system-notice", "MAX3_NO_AUTONOMY is set, so MAX proposes nothing, and no change of its own is in force."),
    found.proposals.length ? h("ul.list", found.proposals.toReversed().map(line)) : empty("Nothing proposed", found.autonomy && "MAX has measured nothing that calls for a change."),
  ]);
  return { ...made, tick: () => body.querySelectorAll("[data-until]").forEach((each) => fill(each, left(each.dataset.until))) };
}

export function repairs(body) {
  const line = (repair) =>
    h(
      "li.system-item",
      h("div.row", badge(repair.outcome, OUTCOMES[repair.outcome]), since(repair.time)),
      h("strong", `${sentence(repair.fault)}: ${repair.subject}`),
      h("p.muted", `${repair.diagnosis} ${repair.repair}`),
      repair.remedy && h("p", prose(repair.remedy)),
    );
  return panel(body, { title: "Repairs", hint: "Each fault that MAX found, and what it did about it." }, "repairs", "upkeep.", (found) =>
    found.length ? h("ul.list", found.toReversed().map(line)) : empty("No repairs", "Nothing has needed one."),
  );
}

export function sources(body) {
  const state = (source) => [badge(source.state, STATES[source.state]), source.why && h("span.small.muted", ` ${source.why}`)];
  const columns = [
    { label: "Source", cell: (source) => h("strong", source.title) },
    { label: "State", cell: state },
    { label: "Requests go to", cell: (source) => source.hosts.join(", "), wide: true },
    { label: "Licence", cell: (source) => source.licence },
    { label: "Trust", cell: (source) => percent(source.trust), numeric: true },
  ];
  const letter = (each) => h("li", `“${each.term}” in ${each.sources.join(", ")}, for ${each.origin}`, each.why && ` (${each.why})`);
  const letters = (title, some) => some.length > 0 && [h("h3", title), h("ul.list", some.map(letter))];
  const head = { title: "Online sources", hint: "Each is off until an adult runs “max3 sources enable”." };
  return panel(body, head, "sources", "fetching.", (found) => [
    table(columns, found.sources, { caption: "Online sources" }),
    letters("Queued", found.queue),
    letters("Given up", found.dead_letters),
    found.faults.map((fault) => h("p.system-notice", fault)),
  ]);
}
