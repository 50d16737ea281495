const story = JSON.parse(byId("story").textContent);
const scrub = byId("scrub");
const FRAME_MS = 150;
let state = {};
let playing;

// A frame holds only what changed, so each is laid over the one before.
const moments = [];
for (const frame of story.frames) {
  moments.push({ layout: story.layout, history: story.history, ...moments.at(-1), ...frame });
}

function show() {
  const moment = moments[scrub.valueAsNumber];
  const next = { beliefs: { said: [], places: [] }, ...moment, cursor: moment.emotions?.time };
  const changed = Object.keys(next).filter((part) => next[part] !== state[part]);
  draw((state = next), changed);
  scrub.setAttribute("aria-valuetext", byId("clock").textContent);
}

function setPlaying(wanted) {
  clearInterval(playing);
  say("play", wanted ? "Pause" : "Play");
  if (wanted && scrub.value === scrub.max) scrub.value = 0;
  playing = wanted && setInterval(() => {
    scrub.stepUp();
    show();
    if (scrub.value === scrub.max) setPlaying(false);
  }, FRAME_MS);
}

const last = moments.at(-1);
const needs = { why: "behaviour", drives: "drives", chart: "emotions", plan: "layout", learned: "beliefs" };
for (const [card, part] of Object.entries(needs)) byId(`${card}-card`).hidden = !last[part];
byId("timeline").hidden = moments.length < 2;
document.title = story.title;
say("title", story.title);
warn(story.notes.join(" "));
scrub.max = moments.length - 1;
scrub.value = scrub.max;
scrub.oninput = show;
byId("play").onclick = () => setPlaying(!playing);
addEventListener("resize", () => draw(state));
show();
