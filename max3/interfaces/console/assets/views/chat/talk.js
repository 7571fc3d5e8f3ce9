// Push-to-talk: hold the button or the space bar, speak, and let go.
import { post } from "../../lib/api.js";
import { isTyping } from "../../lib/dom.js";
import { toast } from "../../lib/overlays.js";
import { setLevel, setPresence } from "../../lib/presence.js";
import { play, record } from "../../lib/recorder.js";
import { button, needsVoice } from "../../lib/ui.js";

const SHORTEST_MS = 300; // anything less is a click
const SENTENCE_END = /(?<=\p{Ll}{3}[.!?])\s+(?=\p{Lu})/u; // not the full stop of "Dr." or of an initial

/** A sentence at a time, each made while the last is heard, so that a long reply begins as soon as a short one. */
async function speak({ text, tone }, signal) {
  let heard = Promise.resolve();
  for (const sentence of text.split(SENTENCE_END)) {
    const [sound] = await Promise.all([post("/api/chat/say", { text: sentence, tone }), heard]);
    if (signal.aborted) return;
    setPresence("speaking");
    heard = play(sound, signal);
  }
  await heard;
}

export function talkButton(view, box, send) {
  let [held, round] = [null, new AbortController()];

  function hush() {
    round.abort();
    round = new AbortController();
    held?.then((take) => take?.cancel());
    held = null;
    made.ariaPressed = "false";
    setPresence("ready");
  }

  function press() {
    if (!view.me.voice) return toast(needsVoice("Talking"), "warn");
    if (held) return;
    hush();
    made.ariaPressed = "true";
    post("/api/chat/prepare").catch(() => {}); // the hearing will report the same failure
    const mine = (held = record({ onlevel: setLevel }).then(
      (take) => {
        if (held === mine) setPresence("listening");
        return { ...take, began: performance.now() };
      },
      (error) => toast(error.message, "bad"),
    ));
  }

  async function release() {
    if (!held) return;
    const [opening, { signal }] = [held, round];
    [held, made.ariaPressed] = [null, "false"];
    try {
      const take = await opening;
      if (!take) return;
      const [isBrief, sound] = [performance.now() - take.began < SHORTEST_MS, await take.stop()];
      if (isBrief) return toast("Keep it held while you speak.");
      if (!signal.aborted) setPresence("thinking");
      const heard = await post("/api/chat/hear", sound);
      if (!heard.text) return toast("MAX heard no words. Try again a little closer.");
      const reply = await send({ ...heard, aloud: true });
      if (!reply || signal.aborted) return;
      setPresence("thinking");
      await speak(reply, signal);
    } catch (error) {
      toast(error.message, "bad");
    } finally {
      if (!signal.aborted) setPresence("ready");
    }
  }

  function keydown(event) {
    if (event.key === "Escape") hush();
    if (event.key !== " ") return;
    // In an empty box a space means nothing. On any other control it is that control's.
    const isFree = event.target === box ? !box.value : !isTyping(event) && !event.target.closest("button, summary");
    if (!held && event.target !== made && !(isFree && view.me.voice)) return;
    event.preventDefault();
    if (!event.repeat) press();
  }

  const made = button("Hold to talk", null, {
    icon: "mic",
    iconOnly: true,
    class: "chat-talk",
    "aria-pressed": "false",
    onpointerdown: (event) => event.button || (made.setPointerCapture(event.pointerId), press()),
    onlostpointercapture: release,
    oncontextmenu: (event) => event.preventDefault(), // a long press, on a phone
    // A screen reader or the Enter key can click but not hold, so for them it is a switch.
    onclick: (event) => event.detail || (held ? release() : press()),
  });
  const { signal } = view;
  addEventListener("keydown", keydown, { signal });
  addEventListener("keyup", (event) => event.key === " " && held && (event.preventDefault(), release()), { signal });
  addEventListener("blur", release, { signal }); // the key's release would go to another window
  signal.addEventListener("abort", hush);
  return made;
}
