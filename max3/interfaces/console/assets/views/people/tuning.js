// How MAX sounds to the member. A preview plays what is on the sliders, saved or not.
import { post, put } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { titled } from "../../lib/format.js";
import { toast } from "../../lib/overlays.js";
import { play } from "../../lib/recorder.js";
import { button, field, needsVoice } from "../../lib/ui.js";

const EFFECTS = { none: "None", chorus: "Chorus", vocoder: "Robot" };
const STEP = 0.05;
const percent = (value) => `${Math.round(value * 100)}%`;
const UNITS = { speed: (value) => `${value}×`, pitch: (value) => `${value > 0 ? "+" : ""}${value}`, pause: (value) => `${value} s` };

export function tuner({ knobs, usual, tuning }, view) {
  let [saved, draft] = [tuning, { ...tuning }];
  const isSaved = () => Object.keys(saved).every((name) => saved[name] === draft[name]);
  const set = (change) => {
    draft = { ...draft, ...change };
    draw();
  };

  const sliders = knobs.map(({ name, description, least, most }) => {
    const oninput = () => set({ [name]: input.valueAsNumber });
    const about = { id: `knob-${name}`, "aria-describedby": `knob-${name}-hint` };
    const input = h("input", { type: "range", min: least, max: most, step: name === "pitch" ? 0.5 : STEP, oninput, ...about });
    const output = h("span.mono.small", { "aria-hidden": "true" });
    const hint = h("span.muted.small", { id: about["aria-describedby"] }, description);
    const element = h("div.people-knob", h("div.spread", h("label", { for: about.id }, titled(name)), output), input, hint);
    return { name, input, output, element };
  });
  const options = Object.entries(EFFECTS).map(([value, label]) => h("option", { value }, label));
  const effect = h("select", { onchange: () => set({ effect: effect.value }) }, options);
  const unsaved = h("span.muted.small", { role: "status" });

  function draw() {
    for (const { name, input, output } of sliders) {
      input.value = draft[name];
      output.textContent = (UNITS[name] ?? percent)(draft[name]);
      input.setAttribute("aria-valuetext", output.textContent);
    }
    effect.value = draft.effect;
    unsaved.textContent = isSaved() ? "" : "Not saved yet";
  }

  const preview = async () => play(await post("/api/people/me/tuning/preview", draft), view.signal);
  const save = async () => {
    saved = await put("/api/people/me/tuning", draft);
    draw();
    toast("Saved.", "good");
  };

  /** It may have been changed elsewhere, as by "speak more slowly". What is being tried here is left alone. */
  function show(latest) {
    if (isSaved()) draft = { ...latest };
    saved = latest;
    draw();
  }

  const element = h(
    "div.stack",
    h("div.people-knobs", sliders.map((slider) => slider.element), field("Effect", effect)),
    !view.me.voice && h("p.muted", needsVoice("A preview")),
    h(
      "div.row",
      !view.me.read_only && button("Save", save, { kind: "primary" }),
      view.me.voice && button("Preview", preview, { icon: "play" }),
      button("Reset", () => set(usual), { kind: "quiet" }),
      unsaved,
    ),
  );
  return { element, show };
}
