function drawWhereabouts({ percept, layout }) {
  const company = percept.robots.map(([name]) => name).join(", ");
  const facts = [
    `in ${percept.room}`,
    layout?.has_battery && `battery ${Math.round(100 * percept.charge)}%`,
    company && `with ${company}`,
    percept.held.length && `holding ${percept.held.join(", ")}`,
  ];
  say("whereabouts", facts.filter(Boolean).join(" · "));
  say("clock", clock(percept.time));
}

function drawWhy({ behaviour, mode }) {
  const heldUp = mode && mode !== "running" ? `It is ${mode}, which overrules its choice. Otherwise: ` : "";
  say("sentence", heldUp + behaviour.sentence);
  const rows = behaviour.options.map(([name, value, chance, dread], rank) => {
    const cells = [rank ? name : `✓ ${name}`, value.toFixed(2), dread > 0 ? dread.toFixed(2) : "–", `${Math.round(100 * chance)}%`];
    return html("tr", {}, ...cells.map((text) => html("td", {}, text)));
  });
  byId("options").tBodies[0].replaceChildren(...rows);
}

function drawDrives({ drives, layout }) {
  const cells = drives.levels.flatMap(([name, level, motivation]) => {
    const activation = layout?.drives.find((drive) => drive.name === name)?.activation;
    const share = (value) => `${Math.min(100, (100 * value) / (4 * Math.max(1, activation ?? 2)))}%`;
    const state = name === drives.dominant ? "dominant" : motivation ? "active" : "quiet";
    const bar = svg(
      "svg",
      { class: "bar", role: "img", "aria-label": `motivates from ${activation ?? "an unknown level"}` },
      svg("rect", { class: "track", y: 3, width: "100%", height: 12, rx: 4 }),
      svg("rect", { class: motivation ? "fill active" : "fill", y: 3, width: share(level), height: 12, rx: 4 }),
    );
    if (activation !== undefined) {
      bar.append(svg("line", { class: "mark", x1: share(activation), x2: share(activation), y2: 18 }));
    }
    return [
      html("span", { class: "name" }, name),
      bar,
      html("span", { class: "level", "data-drive": name }, level.toFixed(2)),
      html("span", { class: `state ${state}` }, state),
    ];
  });
  byId("drives").replaceChildren(...cells);
}

function drawFelt({ emotions }) {
  const felt = Object.entries(emotions.felt).filter(([, value]) => Math.abs(value) >= 0.05);
  const words = felt.map(([name, value]) => `${name} ${value.toFixed(1)}`);
  say("felt", [emotions.wellbeing.toFixed(1), ...words].join(" · "));
}

function drawLearned({ beliefs, layout }) {
  const known = [...(layout?.objects.map((thing) => thing.name) ?? []), ...(layout?.others ?? [])];
  const bySubject = new Map(known.map((name) => [name, []]));
  for (const [subject, text] of beliefs.said) bySubject.set(subject, [...(bySubject.get(subject) ?? []), text]);
  const groups = [...bySubject].map(([subject, texts]) => {
    const items = (texts.length ? texts : ["nothing yet"]).map((text) => html("li", {}, text));
    return html("div", {}, html("h3", {}, subject), html("ul", {}, ...items));
  });
  byId("learned").replaceChildren(...groups);
}

// Each panel, the part that it cannot do without, and the others that it shows.
const PANELS = [
  [drawFloor, "layout"],
  [drawPlan, "layout", "percept", "world", "behaviour", "beliefs"],
  [drawWhereabouts, "percept", "layout"],
  [drawWhy, "behaviour", "mode"],
  [drawDrives, "drives", "layout"],
  [drawFace, "emotions"],
  [drawFelt, "emotions"],
  [drawChart, "history", "cursor", "layout"],
  [drawLearned, "beliefs", "layout"],
];

function draw(state, changed = Object.keys(state)) {
  for (const [panel, ...parts] of PANELS) {
    if (state[parts[0]] && parts.some((part) => changed.includes(part))) panel(state);
  }
}
