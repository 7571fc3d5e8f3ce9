// The only place that makes elements. A string is always a text node, so nothing that is stored can become markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);
const ADDRESSES = new Set(["href", "src", "action", "formaction"]);
const LOCAL = /^(#|\/(?![/\\\s])|blob:)/;

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && typeof child !== "boolean");
const isProps = (first) => first?.constructor === Object;

function dress(element, classes, rest) {
  const props = isProps(rest[0]) ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(rest)); // first, as a select's value needs its options
  const entries = Object.entries(props).filter(([, value]) => value != null && value !== false);
  for (const [name, value] of entries.filter(([name]) => !PROPERTIES.has(name))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else if (name === "style") Object.entries(value).forEach(([key, each]) => element.style.setProperty(dashed(key), each));
    else if (!ADDRESSES.has(name) || LOCAL.test(value)) element.setAttribute(name, value === true ? "" : value);
  }
  // Last, as a range's value needs its limits.
  for (const [name, value] of entries.filter(([name]) => PROPERTIES.has(name))) element[name] = value;
  return element;
}

const dashed = (key) => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** h("p.muted", {title: "optional"}, ...children) */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS(SVG, tag), classes, rest);
}

/** MAX's own messages put commands in backticks. */
export const prose = (text = "") => text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** Focus returns to the control with the same `data-key` or, if that has gone, to the element itself. */
export function redraw(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const key = document.activeElement?.dataset?.key;
  fill(element, ...children);
  if (!hadFocus) return;
  element.tabIndex = -1;
  ([...element.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key) ?? element).focus();
}

export function debounce(work, ms = 200) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(work, ms, ...args);
  };
}

/** Whether a key is meant for a control or a dialog, rather than being a shortcut. */
export function isTyping(event) {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  return isModified || Boolean(event.target.closest?.("input, textarea, select") || document.querySelector("dialog[open]"));
}
