// Search and page through memories: the member's own, or those that others have shared with them.
import { get } from "../../lib/api.js";
import { fill, h, redraw } from "../../lib/dom.js";
import { ago, number, plural, titled, when } from "../../lib/format.js";
import { badge, button, empty, load, searchBox } from "../../lib/ui.js";
import { correct, forget, share } from "./dialogs.js";

const PAGE = 40;
const GROUPS = { all: "All", facts: "Facts", shared: "Shared", past: "Past", documents: "Documents", other: "Other" };
const NOTHING = {
  all: ["MAX holds nothing on you yet", "Tell it something in Chat, such as “my bike is blue”."],
  facts: ["No facts yet", "Tell MAX something in Chat, such as “my bike is blue”."],
  shared: ["You have shared nothing", "Any fact can be shared with one member or with everyone."],
  past: ["Nothing has changed yet", "Facts that were replaced or corrected are kept here."],
  documents: ["No documents", "Add notes or transcripts with “max3 ingest FILE --user NAME”."],
  other: ["Nothing else is held", "Your reminders, messages, hypotheses and lookups would be here."],
  lent: ["Nobody has shared anything with you", "What other members share appears here, in their words."],
};

export function browser(view, isLent) {
  const state = { query: "", group: isLent ? "lent" : "all", offset: 0 };
  const element = h("div.stack");
  const [chips, results] = [h("div.row", { role: "group", "aria-label": "Show" }), h("div.memory-results", { tabindex: -1 })];
  const status = h("p.muted.small", { role: "status" });
  const refresh = () => load(results, fetch, draw);

  async function fetch() {
    const asked = { ...state };
    const page = await get("/api/memory/items", { ...asked, count: PAGE });
    if (page.items.length || !asked.offset) return { ...page, ...asked };
    state.offset = Math.max(0, asked.offset - PAGE); // the last item of the last page has gone
    return fetch();
  }

  /** The row that had the focus may have gone. */
  async function acted() {
    await refresh();
    if (document.activeElement === document.body) results.focus({ preventScroll: true });
  }

  function go(change) {
    Object.assign(state, { offset: 0 }, change);
    return refresh();
  }

  function draw({ items, counts, query, group, offset }) {
    const chip = ([id, label]) =>
      h(
        "button.chip",
        { type: "button", "aria-pressed": String(id === group), "data-key": id, onclick: () => go({ group: id }) },
        `${label} `,
        h("span.memory-count", number(counts[id])),
      );
    if (!isLent) redraw(chips, Object.entries(GROUPS).map(chip));
    const total = counts[group];
    const range = total > PAGE ? `${number(offset + 1)}–${number(offset + items.length)} of ` : "";
    const order = total > 1 ? `, the ${query ? "best match" : "newest"} first` : "";
    status.textContent = total ? `${range}${plural(total, "item")}${order}` : "";
    const nothing = query ? ["Nothing matches", "Try other words, or another group."] : NOTHING[group];
    const turn = (label, to, disabled) =>
      button(label, () => go({ offset: to }).then(() => element.scrollIntoView()), { small: true, disabled, "data-key": label });
    redraw(
      results,
      items.length ? h("ul.memory-items", items.map((item) => row(item, view, acted))) : empty(...nothing),
      total > PAGE && h("div.spread", turn("Previous", offset - PAGE, !offset), turn("Next", offset + PAGE, offset + PAGE >= total)),
    );
  }

  const search = searchBox(isLent ? "Search what others have shared" : "Search by words or meaning", (query) => go({ query }));
  return { element: fill(element, search, h("div.spread", !isLent && chips, status), results), refresh };
}

const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function row(item, view, refresh) {
  const action = (label, icon, open) =>
    button(label, () => open(item, view, refresh), {
      kind: "quiet",
      small: true,
      icon,
      "aria-describedby": `memory-${item.id}`,
      "data-key": `${label} ${item.id}`,
    });
  const isFact = item.kind === "fact";
  const audience = item.shared_with.map((name) => (name === "household" ? "everyone" : titled(name))).join(", ");
  return h(
    "li.memory-item",
    { "data-past": /^(past|corrected) /.test(item.kind) && "" },
    h(
      "div.memory-words",
      h("p.memory-text", { id: `memory-${item.id}` }, item.text),
      item.said && bare(item.said) !== bare(item.text) && h("p.memory-said.muted.small", `You said “${item.said}”`),
      h(
        "div.memory-meta.muted.small",
        item.teller && badge(`From ${titled(item.teller)}`, "accent"),
        !isFact && badge(item.kind),
        audience && badge(`${item.kind === "message" ? "To" : "Shared with"} ${audience}`, "accent"),
        item.source && h("span.mono", item.source),
        h("time", { datetime: item.time, title: when(item.time) }, ago(item.time)),
        item.is_near && h("span", "near in meaning"),
      ),
    ),
    !item.teller &&
      !view.me.read_only &&
      h(
        "div.memory-actions",
        isFact && action("Correct", "edit", correct),
        (isFact || (audience && item.kind.endsWith("fact"))) && action("Share", "share", share),
        action("Forget", "trash", forget),
      ),
  );
}
