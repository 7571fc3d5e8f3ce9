// Who lives here, and the signed-in member's own voice and face.
import { del, get, post } from "../../lib/api.js";
import { h, redraw } from "../../lib/dom.js";
import { plural, titled } from "../../lib/format.js";
import { confirm, drawer, toast } from "../../lib/overlays.js";
import { badge, button, card, field, form, load, pageHead } from "../../lib/ui.js";
import { tuner } from "./tuning.js";
import { voiceprint } from "./voiceprint.js";

export default async function mount(root, view) {
  const page = h("div");
  root.append(pageHead("People", "Who lives here, how MAX knows you, and how it sounds to you."), page);
  await load(page, () => get("/api/people"), (people) => layout(people, view));
}

function layout(first, view) {
  const [members, face] = [h("ul.list"), h("div.stack")];
  const [voice, tuning] = [voiceprint(first.voice.sentences, view, refresh), tuner(first.voice, view)];

  function show(people) {
    redraw(members, people.members.map((one) => member(one, view.me)));
    redraw(face, faceprint(people.face, view.me, refresh));
    voice.show(people.voice.prints);
    tuning.show(people.voice.tuning);
  }

  let loads = 0;
  async function refresh() {
    const mine = ++loads;
    const found = await get("/api/people");
    if (mine === loads) show(found); // an older reply may come last
  }

  const quietly = () => refresh().catch((error) => view.signal.aborted || toast(error.message, "bad"));
  view.onEvent((entry) => /^(voice\.(print|tuning)|sight\.face|household)\./.test(entry.type) && quietly());
  view.onErased(quietly);
  show(first);
  const hint = "A new name joins at its first turn. Children are marked with “max3 members child NAME”.";
  return h(
    "div.people-layout",
    h("div.stack", card("Your voice", voice.element), card("How MAX sounds to you", tuning.element)),
    h("div.stack", card("Household", members, h("p.muted.small", hint)), card("Your face", face), !view.me.read_only && leaving(view.me)),
  );
}

function member({ name, child }, me) {
  return h(
    "li.people-member",
    h("span.people-initial", { "aria-hidden": "true" }, [...name][0].toUpperCase()),
    h("span.people-name", titled(name)),
    child && badge("child"),
    name === me.name && badge("you", "accent"),
  );
}

function faceprint({ configured, enrolments }, me, refresh) {
  if (!enrolments) {
    const how = configured
      ? ["To let MAX know you by sight, run ", h("code", `max3 sight enroll ${me.name}`), "."]
      : ["Sight isn't set up here. It needs the vision extra, and a face pack in ", h("code", "models.faces"), "."];
    return [h("div.row", badge("Not enrolled")), h("p.muted", how)];
  }
  const forget = async () => {
    const body = "Your face prints are erased, with the record of when you came and went.";
    if (!(await confirm({ title: "Forget your face?", body, action: "Forget", danger: true }))) return;
    await del("/api/people/me/face");
    toast("MAX no longer knows your face.", "good");
    await refresh();
  };
  return [
    h("div.row", badge("Enrolled", "good"), h("span.muted", `${plural(enrolments, "enrolment")}. No picture is kept.`)),
    !me.read_only && h("div.row", button("Forget my face", forget, { icon: "trash", "data-key": "forget" })),
  ];
}

function leaving(me) {
  const stays = me.child ? "Your name stays, marked as a child's." : "Your name goes too, and you are signed out.";
  const erase = async (values) => {
    await post("/api/people/me/remove", values);
    location.reload();
  };
  const open = () =>
    void drawer(
      "Erase everything of yours",
      h("p", `Your memories, conversations, reminders, voice and face are erased for good. ${stays}`),
      h("p.muted", "What you put on the lists stays, as does what others said about you. Memory has an export."),
      form(
        erase,
        field(`Type “${me.name}” to confirm`, h("input", { name: "name", required: true, autocomplete: "off" })),
        h("div.row", button("Erase for good", null, { kind: "danger", type: "submit" })),
      ),
    );
  return card("Leaving", h("p.muted", "Erase all that MAX holds on you. You can't remove anyone else here."), h("div.row", button("Forget me", open)));
}
