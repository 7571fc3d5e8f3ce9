// The household's lists. Each card lasts through updates, so that another member's change never takes what is being typed.
import { act } from "../../lib/acting.js";
import { get } from "../../lib/api.js";
import { fill, h, redraw } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { confirm, toast } from "../../lib/overlays.js";
import { button, card, empty, field, form, load } from "../../lib/ui.js";

const input = (name, props) => h("input", { name, required: true, maxlength: 200, autocomplete: "off", ...props });

export function lists(view) {
  const grid = h("div.grid.memory-lists");
  const cards = new Map();
  const refresh = () => load(grid, async () => (await get("/api/agenda")).lists, draw);

  function draw(sheets) {
    const elements = sheets.map((sheet) => {
      const key = `${sheet.id} ${sheet.name}`;
      if (!cards.has(key)) cards.set(key, checklist(sheet, view, refresh));
      cards.get(key).show(sheet.items);
      return cards.get(key).element;
    });
    for (const [key, { element }] of cards) if (!elements.includes(element)) cards.delete(key);
    for (const old of [...grid.children]) if (!elements.includes(old)) old.remove();
    grid.append(...elements.filter((element) => element.parentNode !== grid));
    if (!sheets.length) fill(grid, empty("No lists yet", "Every member can read and change the household's lists."));
  }

  const start = async (values) => {
    toast(await act("/api/agenda/items", values), "good");
    starter.reset();
    await refresh();
  };
  const starter = form(
    start,
    h(
      "div.memory-starter",
      field("Name", input("list", { placeholder: "Shopping" })),
      field("First item", input("text", { placeholder: "Oat milk" })),
      button("Start list", null, { icon: "plus", type: "submit" }),
    ),
  );
  const adding = !view.me.read_only && card({ title: "New list", hint: "Lists belong to the whole household." }, starter);
  return {
    element: h("div.stack", grid, adding),
    refresh,
    erased: () => cards.forEach((one) => one.dropTicked()),
  };
}

function checklist(sheet, view, refresh) {
  const [lines, isFixed] = [h("ul.memory-lines"), view.me.read_only];
  const ticked = new Map(); // here, since the page was opened: they stay in view, so that a slip can be undone
  let open = [];

  function line(item) {
    const onchange = async ({ target }) => {
      const done = target.checked;
      if (done) ticked.set(item.id, item);
      try {
        await act(`/api/agenda/items/${item.id}/tick`, { done });
        await refresh();
      } catch (error) {
        target.checked = !done;
        toast(error.message, "bad");
      }
    };
    const checked = !open.some(({ id }) => id === item.id);
    const box = h("input", { type: "checkbox", checked, disabled: isFixed, onchange, "data-key": item.id });
    return h("li", h("label.memory-choice", box, h("span", item.text)));
  }

  function show(items) {
    open = items;
    const all = new Map([...ticked, ...items.map((item) => [item.id, item])]);
    const inOrder = [...all.values()].sort((a, b) => (a.id < b.id ? -1 : 1)); // IDs begin with their time
    redraw(lines, inOrder.length ? inOrder.map(line) : h("li.muted", "Nothing on it"));
  }

  const add = async ({ text }) => {
    await act("/api/agenda/items", { list: sheet.id, text });
    adder.reset();
    await refresh();
  };
  const adder = form(
    add,
    h(
      "div.memory-adder",
      input("text", { placeholder: "Add an item", "aria-label": `Add to ${sheet.name}` }),
      button("Add", null, { icon: "plus", iconOnly: true, type: "submit" }),
    ),
  );
  const remove = async () => {
    const body = `“${sheet.name}” and its ${plural(open.length, "item")} will go, for every member.`;
    if (!(await confirm({ title: "Delete this list?", body, action: "Delete", danger: true }))) return;
    toast(await act(`/api/agenda/lists/${sheet.id}/delete`));
    await refresh();
  };
  const actions = isFixed ? [] : [button(`Delete ${sheet.name}`, remove, { kind: "quiet", small: true, icon: "trash", iconOnly: true })];
  const title = sheet.name.charAt(0).toUpperCase() + sheet.name.slice(1);
  const dropTicked = () => {
    ticked.clear(); // the server no longer names these, so it can't say whether one was erased
    show(open);
  };
  return { element: card({ title, actions }, lines, !isFixed && adder), show, dropTicked };
}
