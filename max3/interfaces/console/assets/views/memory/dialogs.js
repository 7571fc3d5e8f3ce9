// Correct, share or forget one memory.
import { act, zone } from "../../lib/acting.js";
import { get } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { plural, titled } from "../../lib/format.js";
import { confirm, drawer, toast } from "../../lib/overlays.js";
import { badge, button, field, form } from "../../lib/ui.js";

const EVERYONE = "household";
const MOST_NAMED = 8;

const path = (item, verb) => `/api/memory/items/${item.id}/${verb}`;
const quoted = (item) => h("blockquote.memory-quote", item.text);
const submit = (label) => h("div.row", button(label, null, { kind: "primary", type: "submit" }));

export function correct(item, view, refresh) {
  const input = h("input", { name: "text", value: item.text, required: true, autocomplete: "off" });
  const save = async ({ text }) => {
    toast(await act(path(item, "correct"), { text, zone: zone() }), "good");
    opened.close();
    await refresh();
  };
  const hint = "The old fact is kept as a mistake, and MAX no longer answers with it. To erase it, forget it.";
  const opened = drawer("Correct a fact", quoted(item), form(save, field("What is true instead", input, hint), submit("Save")));
  input.focus();
}

export async function share(item, view, refresh) {
  const { members } = await get("/api/people");
  const others = members.map(({ name }) => name).filter((name) => name !== view.me.name);
  const had = item.shared_with.includes(EVERYONE) ? others : item.shared_with;
  const canAdd = item.kind === "fact";
  const box = (name, checked) => h("input", { type: "checkbox", value: name, checked, disabled: !canAdd && !checked });
  const everyone = box(EVERYONE, item.shared_with.includes(EVERYONE));
  const boxes = others.map((name) => box(name, had.includes(name)));
  everyone.onchange = () => boxes.forEach((one) => (one.checked = everyone.checked));
  for (const one of boxes) one.onchange = () => one.checked || (everyone.checked = false);

  async function save() {
    const wanted = everyone.checked ? [EVERYONE] : boxes.filter((one) => one.checked).map((one) => one.value);
    for (const [verb, audience] of steps(item.shared_with, had, wanted)) await act(path(item, verb), { audience });
    const who = everyone.checked ? "everyone" : wanted.map(titled).join(", ");
    toast(who ? `Shared with ${who}.` : "Only you can see it.", "good");
    opened.close();
    await refresh();
  }

  const choice = (input, label) => h("label.memory-choice", input, label);
  const opened = drawer(
    "Share a fact",
    quoted(item),
    form(
      save,
      h(
        "fieldset.memory-audience",
        h("legend", "Who else can see it"),
        choice(everyone, "Everyone, and whoever joins later"),
        boxes.map((one) => choice(one, titled(one.value))),
      ),
      h("p.muted.small", "They get this fact alone, and can't change it. Unsharing erases the replies that repeated it."),
      submit("Save"),
    ),
  );
  // Its button is disabled until this returns, and only then can it take the focus back.
  await new Promise((resolve) => opened.body.closest("dialog").addEventListener("close", resolve));
}

/** Taking away comes first, so that a failure half-way never leaves it more public. */
function steps(before, had, wanted) {
  if (wanted.includes(EVERYONE)) return before.includes(EVERYONE) ? [] : [["share", EVERYONE]];
  const gone = had.filter((name) => !wanted.includes(name));
  if (!wanted.length || (before.includes(EVERYONE) && !gone.length)) {
    return [["unshare", EVERYONE], ...wanted.map((name) => ["share", name])];
  }
  const added = wanted.filter((name) => !had.includes(name));
  return [...gone.map((name) => ["unshare", name]), ...added.map((name) => ["share", name])];
}

export async function forget(item, view, refresh) {
  const loss = await get(path(item, "loss"));
  const more = loss.items.filter((one) => one.id !== item.id);
  const lines = [
    ...more.slice(0, MOST_NAMED).map((one) => h("li", badge(one.kind), " ", one.text)),
    more.length > MOST_NAMED && h("li", plural(more.length - MOST_NAMED, "more item")),
    loss.turns > 0 && h("li", `${plural(loss.turns, "turn")} of your conversation`),
  ].filter(Boolean);
  const body = h(
    "div.stack",
    quoted(item),
    lines.length > 0 && [h("p", "These go with it:"), h("ul.memory-loss", lines)],
    item.source && h("p", "Your own file keeps it, and ingesting that again would bring it back."),
    h("p.muted.small", "Any reply that repeated it is erased too. This can't be undone."),
  );
  const quotes = [item, ...more].map((one) => one.id);
  if (!(await confirm({ title: "Forget this for good?", body, quotes, action: "Forget", danger: true }))) return;
  toast(await act(path(item, "forget")), "good");
  await refresh();
}
