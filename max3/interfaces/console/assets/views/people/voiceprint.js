// Enrol, test and forget the member's own voice. Recordings stay in this page until the last sentence has been read.
import { newKey } from "../../lib/acting.js";
import { del, post } from "../../lib/api.js";
import { h, redraw } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { confirm, toast } from "../../lib/overlays.js";
import { record } from "../../lib/recorder.js";
import { badge, button, meter, needsVoice } from "../../lib/ui.js";

const PRINTS_EACH = 3;
const LONGEST_MS = 20_000; // for one sentence, so that five fit in a request and the microphone is never left on
const WAV_HEADER = 44;
const TRIAL = "Hello Max, it's me. Can you tell who is speaking?";
const MAIN = { kind: "primary", "data-key": "main" }; // focus stays on it from step to step

/** One WAV of several that have the same format. */
async function joined(wavs) {
  const header = new DataView(await wavs[0].slice(0, WAV_HEADER).arrayBuffer());
  const sound = wavs.map((wav) => wav.slice(WAV_HEADER));
  const size = sound.reduce((sum, part) => sum + part.size, 0);
  header.setUint32(4, size + WAV_HEADER - 8, true);
  header.setUint32(WAV_HEADER - 4, size, true);
  return new Blob([header, ...sound], { type: "audio/wav" });
}

export function voiceprint(sentences, view, refresh) {
  const element = h("div.stack");
  let [prints, isBusy, abandon] = [0, false, () => {}];
  view.signal.addEventListener("abort", () => abandon());

  function rest(news) {
    isBusy = false;
    const { voice, read_only: isFixed } = view.me;
    const about = prints
      ? `${plural(Math.ceil(prints / PRINTS_EACH), "enrolment")}. Enrol again to add another microphone or room.`
      : `Read ${sentences.length} sentences, and MAX can tell you from a guest.`;
    redraw(
      element,
      h("div.row", prints ? badge("Enrolled", "good") : badge("Not enrolled"), voice && h("span.muted", about)),
      voice ? h("p.muted.small", "Only numbers are kept, never the sound. A recording of you can pass for you.") : h("p.muted", needsVoice("Enrolling")),
      news && h("p.people-news", { role: "alert", "data-tone": news.tone }, news.text),
      h(
        "div.row",
        voice && !isFixed && button(prints ? "Enrol again" : "Enrol my voice", () => void run(sentences, enrol), { ...MAIN, icon: "mic" }),
        voice && prints > 0 && button("Test it", () => void run([TRIAL], test), { icon: "check" }),
        !isFixed && prints > 0 && button("Forget my voice", forget, { kind: "quiet", icon: "trash" }),
      ),
    );
  }

  /** Resolves with the recording, or with null if it was abandoned. */
  async function hear(sentence, index, count) {
    const level = h("span");
    let end;
    const ended = new Promise((resolve) => (end = resolve));
    abandon = () => end(false);
    const take = await record({ onlevel: (value) => level.style.setProperty("--level", Math.min(1, value)) });
    const timer = setTimeout(() => end(true), LONGEST_MS);
    redraw(
      element,
      count > 1 && [h("p.muted.small", `Sentence ${index + 1} of ${count}`), meter(index / count, "Sentences read")],
      h("p.people-prompt", { role: "alert" }, sentence),
      h("div.row", badge("Listening", "accent"), h("div.people-level", { "aria-hidden": "true" }, level)),
      h(
        "div.row",
        button(index + 1 < count ? "Next" : "Finish", () => end(true), MAIN),
        button("Cancel", () => end(false), { kind: "quiet" }),
      ),
    );
    const isKept = await ended;
    clearTimeout(timer);
    if (isKept) return take.stop();
    take.cancel();
    return null;
  }

  async function run(prompts, send) {
    if (isBusy) return;
    isBusy = true;
    try {
      const takes = [];
      for (const [index, sentence] of prompts.entries()) {
        const take = view.signal.aborted ? null : await hear(sentence, index, prompts.length);
        if (!take) return rest();
        takes.push(take);
      }
      redraw(element, h("p.people-prompt.muted", { role: "status" }, "Working out your voiceprint…"));
      rest(await send(await joined(takes)));
    } catch (error) {
      rest({ tone: "bad", text: error.message });
    }
  }

  async function enrol(wav) {
    await post(`/api/people/me/voice/enrol?key=${newKey()}`, wav);
    await refresh();
    return { tone: "good", text: "MAX now knows your voice." };
  }

  async function test(wav) {
    const { is_you: isYou, text } = await post("/api/people/me/voice/test", wav);
    return { tone: isYou ? "good" : "bad", text };
  }

  async function forget() {
    const body = "Your voiceprints are erased. When you speak, MAX takes you for a guest until you enrol again.";
    if (!(await confirm({ title: "Forget your voice?", body, action: "Forget", danger: true }))) return;
    await del("/api/people/me/voice");
    toast("MAX no longer knows your voice.", "good");
    await refresh();
  }

  function show(count) {
    const isNews = count !== prints;
    prints = count;
    if (isNews && !isBusy) rest();
  }

  rest();
  return { element, show };
}
