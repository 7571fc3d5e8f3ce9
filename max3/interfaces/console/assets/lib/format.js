// MAX speaks English, so its figures and dates do too, in the browser's own kind of it.
const LOCALE = navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? "en";
const UNITS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };
const relative = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" });
const dated = (options) => {
  let format; // making one takes long, so it is made at its first use and kept
  return (time) => (format ??= new Intl.DateTimeFormat(LOCALE, options)).format(new Date(time));
};

export const clock = dated({ timeStyle: "short" });
export const when = dated({ dateStyle: "medium", timeStyle: "short" });
export const day = dated({ weekday: "long", day: "numeric", month: "long" });
export const number = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 }).format;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const plural = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const titled = (name) => name.replace(/(^|[\s-])\p{L}/gu, (start) => start.toUpperCase());
export const ms = (count) => (count < 1000 ? `${count < 10 ? +count.toFixed(1) : Math.round(count)} ms` : `${(count / 1000).toFixed(1)} s`);

export function ago(time) {
  const seconds = (new Date(time) - Date.now()) / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(seconds) >= UNITS[name]);
  return unit ? relative.format(Math.round(seconds / UNITS[unit]), unit) : seconds > 1 ? "in a moment" : "just now";
}

/** In powers of 1,024, as `max3 doctor` and the repairs count them. */
export function bytes(count) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(count, 1)) / 10));
  return `${+(count / 1024 ** power).toFixed(power > 2 ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}
