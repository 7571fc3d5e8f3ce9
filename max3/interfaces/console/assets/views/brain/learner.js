import { get, post } from "../../lib/api.js";
import { fill, h, prose } from "../../lib/dom.js";
import { number, percent, when } from "../../lib/format.js";
import { barChart, lineChart } from "../../lib/charts.js";
import { badge, button, card, empty, load, meter, stat } from "../../lib/ui.js";
import { embeddingMap } from "./map.js";

const TONES = { "up to date": "good", learning: "accent", tuning: "accent", failed: "bad", behind: "warn" };
const AT_WORK = ["learning", "tuning", "paused"];
const CURVES = [
  ["Held out: right first", (study) => study.held_out?.hits1],
  ["Held out: in the top ten", (study) => study.held_out?.hits10],
  ["New facts: foreseen", (study) => study.foresight?.accuracy?.hits1],
];

function curve(studies) {
  const points = (score) => studies.map((study, n) => [n + 1, score(study)]).filter(([, y]) => y != null);
  const series = CURVES.map(([name, score]) => ({ name, points: points(score) })).filter((each) => each.points.length);
  if (!series.length) {
    return empty("No scores yet", studies.length ? "There are too few facts to hold any back." : "Each study adds a point.");
  }
  const x = (n) => (studies[n - 1] ? `Study ${n}` : "");
  const bars = series.map(({ name, points }) => ({ label: name, value: points[0][1] }));
  const last = studies.at(-1);
  return [
    studies.length > 1
      ? lineChart({ label: "Accuracy after each study", series, x, y: percent, yMin: 0, yMax: 1 })
      : barChart({ label: "Accuracy after its first study", bars, format: percent, max: 1 }),
    h("p.muted.small", `The last study ended ${when(last.time)}, with ${number(last.facts)} facts. Each study adds a point.`),
  ];
}

export default async function learner(root, panel) {
  const [standing, scores, map] = [h("div.stack"), h("div.stack"), h("div")];
  fill(
    root,
    card("The learner", standing),
    card({ title: "Embedding map", hint: "Things that it takes to be alike lie together. Click one to explore it." }, map),
    card({ title: "Accuracy", hint: "On facts held back from it, and on new ones before it learned them." }, scores),
  );
  let [shown, drawnAt] = [];

  const start = (label) =>
    panel.me.read_only ? null : button(label, () => post("/api/brain/learner/start").then(refresh), { kind: "primary" });

  function drawMap(status) {
    const hint = status.behind
      ? "The map appears once it has studied the world graph. The starter knowledge takes several minutes."
      : "It has no facts to learn from. Add some with max3 ingest.";
    if (!status.facts) return load(map, () => hint, () => empty("It has not learned anything yet", hint));
    return load(map, () => get("/api/brain/learner/map"), embeddingMap);
  }

  function summary({ status, studies }) {
    const { state, held_out: held } = status;
    const isIdle = status.behind && !AT_WORK.includes(state);
    if (drawnAt !== (drawnAt = `${status.position} ${status.facts} ${studies.length}`)) {
      fill(scores, curve(studies));
      drawMap(status);
    }
    return [
      h(
        "div.spread",
        h("div.row", badge(state, TONES[state]), h("span.muted", prose(`${status.detail}.`))),
        isIdle ? start("Learn now") : null,
      ),
      status.progress == null ? null : meter(status.progress, "Progress"),
      h(
        "div.stats",
        stat("Facts learned", number(status.facts)),
        stat("Waiting", number(status.pending)),
        stat("Right first", held ? percent(held.hits1) : "–", "of held-out facts"),
        stat("In its top ten", held ? percent(held.hits10) : "–", "of held-out facts"),
      ),
    ];
  }

  /** Nothing is redrawn unless it has changed, so that focus stays where it is. */
  async function refresh() {
    const found = await get("/api/brain/learner");
    if (JSON.stringify(found) !== JSON.stringify(shown)) fill(standing, summary((shown = found)));
  }

  panel.onTick = () => [...AT_WORK, "waiting"].includes(shown?.status.state) && refresh();
  panel.onEvent = ({ type }) => /^(learner\.|knowledge\.ingest\.finished)/.test(type) && refresh().catch(() => {});
  await load(standing, () => get("/api/brain/learner"), (found) => summary((shown = found)));
}
