// The parts that every view is made of.
import { debounce, fill, h, prose } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./overlays.js";

export function pageHead(title, subtitle, ...actions) {
  return h("header.page-head.spread", h("div", h("h1", title), subtitle && h("p.muted", subtitle)), h("div.row", actions));
}

export function card(head, ...children) {
  const { title, hint, actions } = head?.constructor === Object ? head : { title: head };
  const heading = h("div", h("h2", title), hint && h("p.muted.small", hint));
  return h("section.card", title && h("header.spread", heading, actions && h("div.row", actions)), children);
}

/** Do some work for a control: one at a time, and with any failure shown. */
async function busy(control, work) {
  try {
    const result = work();
    if (!(result instanceof Promise)) return;
    const hadFocus = control && document.activeElement === control;
    if (control) control.disabled = true;
    await result.finally(() => {
      if (control) control.disabled = false;
      if (hadFocus && document.activeElement === document.body) control.focus();
    });
  } catch (error) {
    toast(error.message, "bad");
  }
}

export function button(label, onclick, { kind, icon: picture, small, iconOnly, class: more, ...props } = {}) {
  const made = h(
    "button.button",
    {
      type: "button",
      class: [kind, small && "small", iconOnly && "icon-only", more].filter(Boolean).join(" "),
      onclick: onclick && ((event) => busy(made, () => onclick(event))),
      ...(iconOnly && { "aria-label": label, title: label }),
      ...props,
    },
    picture && icon(picture),
    !iconOnly && label,
  );
  return made;
}

export const badge = (text, tone) => h("span.badge", { class: tone }, text);
export const facts = (pairs) => h("dl.facts", pairs.filter(Boolean).map(([label, value]) => [h("dt", label), h("dd", value)]));

export function stat(label, value, hint) {
  return h("div.stat", h("div.muted.small", label), h("strong", value), hint && h("div.muted.small", hint));
}

export function meter(share, label) {
  const now = Math.round(100 * Math.max(0, Math.min(1, share || 0)));
  return h("span.meter", { role: "meter", "aria-label": label, "aria-valuenow": now }, h("span", { style: { width: `${now}%` } }));
}

export function empty(title, hint, ...actions) {
  return h("div.empty", h("strong", title), hint && h("p.muted", hint), actions.length > 0 && h("div.row", actions));
}

export const needsVoice = (what) =>
  prose(`${what} needs the voice extra. Run \`max3 console --stop\`, then \`uv run --extra voice max3 console\` in MAX’s folder.`);

export const loading = () => h("div.loading", { role: "status", "aria-label": "Loading" }, h("i"), h("i"), h("i"));

export function failure(error, retry) {
  return h("div.failure", { role: "alert" }, empty("That didn’t load", prose(error.message), retry && button("Try again", retry)));
}

const [latest, shown] = [new WeakMap(), new WeakMap()];

/**
 * Fill an element with what `render` makes of what `fetching` finds. If it returns nothing, it has drawn in place.
 * What is there stays until then, and the latest call wins. The same thing isn't drawn twice, lest it move under a pointer.
 */
export async function load(element, fetching, render) {
  const mine = Symbol();
  latest.set(element, mine);
  if (!element.firstChild) {
    shown.delete(element);
    fill(element, loading());
  }
  try {
    const data = await fetching();
    const [text, last] = [JSON.stringify(data), shown.get(element)];
    if (latest.get(element) !== mine || (last?.render === render && last.text === text)) return;
    shown.set(element, { render, text });
    const made = render(data);
    if (made !== undefined) fill(element, made);
  } catch (error) {
    if (latest.get(element) !== mine) return;
    shown.delete(element);
    fill(element, failure(error, () => load(element, fetching, render))); // what was shown may since have been erased
  }
}

export function table(columns, rows, { caption, onrow } = {}) {
  const kind = (column) => [column.numeric && "numeric", column.wide && "wide"].filter(Boolean).join(" ");
  const opens = (row) => ({
    tabindex: 0,
    onclick: (event) => event.target.closest("button, a, input, select") || onrow(row),
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.target !== event.currentTarget) return;
      event.preventDefault(); // or the same key would press whatever the row opens
      onrow(row);
    },
  });
  const cells = (row) => columns.map((column) => h("td", { class: kind(column), "data-label": column.label ?? "" }, column.cell(row)));
  return h(
    "table.table",
    caption && h("caption.sr-only", caption),
    h("thead", h("tr", columns.map((column) => h("th", { scope: "col", class: kind(column) }, column.label)))),
    h("tbody", rows.map((row) => h("tr", onrow ? opens(row) : {}, cells(row)))),
  );
}

export function tabs(items, { selected, onselect } = {}) {
  let current = Math.max(0, items.findIndex((item) => item.id === selected));
  const choose = (index) => {
    current = (index + items.length) % items.length;
    buttons[current].focus();
    onselect?.(items[current].id);
    show();
  };
  const onkeydown = (event) => {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    choose(next);
  };
  const buttons = items.map((item, index) => h("button", { type: "button", role: "tab", onclick: () => choose(index) }, item.label));
  const made = h("div.tabs", h("div", { role: "tablist", onkeydown }, buttons), h("div"));

  // Each showing has a panel of its own, so a slow tab can't draw over the next.
  async function show() {
    buttons.forEach((each, index) => Object.assign(each, { ariaSelected: String(index === current), tabIndex: index === current ? 0 : -1 }));
    const panel = h("div", { role: "tabpanel", "aria-label": buttons[current].textContent });
    made.lastChild.replaceWith(panel);
    try {
      await items[current].render(panel);
    } catch (error) {
      fill(panel, failure(error, show));
    }
  }
  return Object.assign(made, { ready: show() });
}

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("span.muted.small", hint));

export function searchBox(label, oninput) {
  const onchange = debounce(() => oninput(box.value.trim()));
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off", spellcheck: "false", oninput: onchange });
  return box;
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    busy(event.submitter, () => onsubmit(Object.fromEntries(new FormData(made)), made));
  };
  // The browser must not remember, or send away to be spell-checked, what a member may later ask MAX to forget.
  const made = h("form.stack", { onsubmit: submit, autocomplete: "off", spellcheck: "false" }, children);
  return made;
}
