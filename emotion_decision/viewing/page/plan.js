// The map's y points north and the page's down, so every y is negated.

const plan = { unit: 1, robots: new Map() };
const onPage = ([x, y]) => `${x} ${-y}`;
const label = ([x, y], text, kind = "") =>
  svg("text", { x, y: -y, class: kind, "font-size": plan.unit }, text);

function drawFloor({ layout }) {
  const corners = layout.walls.flatMap(([[x, y], [w, h]]) => [[x - w / 2, y - h / 2], [x + w / 2, y + h / 2]]);
  const trees = layout.trees ?? [];
  const points = [...corners, ...trees.map(([at]) => at), ...layout.rooms.flatMap((room) => [room.at, ...room.outline])];
  const extreme = (pick, axis) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis]);
  const isBuilt = layout.walls.length + trees.length > 0;
  const margin = isBuilt ? 0.35 : 2;
  const [left, top] = [extreme(Math.min, 0) - margin, extreme(Math.max, 1) + margin];
  const [width, depth] = [extreme(Math.max, 0) + margin - left, top - extreme(Math.min, 1) + margin];
  const element = build(byId("plan"), { viewBox: `${left} ${-top} ${width} ${depth}` }, []);
  plan.unit = (element.clientWidth < 450 ? 11 : 13) * Math.max(width / (element.clientWidth || 600), depth / (element.clientHeight || 400));
  plan.centres = new Map(layout.rooms.map((room) => [room.name, room.at]));

  const floors = layout.rooms.filter((room) => room.outline.length).map((room) =>
    svg("path", { class: room.forbidden ? "forbidden" : "floor", d: `M${room.outline.map(onPage).join("L")}Z` }));
  const doors = isBuilt ? [] : layout.rooms.flatMap((room) => room.doors.map((beyond) =>
    svg("path", { class: "door", d: `M${onPage(room.at)}L${onPage(plan.centres.get(beyond))}` })));
  const walls = layout.walls.map(([[x, y], [w, h]]) => `M${x - w / 2} ${-y - h / 2}h${w}v${h}h${-w}Z`);
  walls.push(...trees.map(([[x, y], r]) => `M${x - r} ${-y}a${r} ${r} 0 1 0 0 -0.001Z`));
  const names = layout.rooms.map(({ name, at: [x, y], outline, forbidden }) => {
    const low = outline.length ? Math.min(...outline.map((corner) => corner[1])) + 0.7 * plan.unit : y + 1.6 * plan.unit;
    return label([x, low], forbidden ? `${name} (keep out)` : name, "room-name");
  });
  plan.things = svg("g");
  plan.crowd = svg("g");
  plan.robots.clear();
  element.replaceChildren(...floors, ...doors, svg("path", { class: "wall", d: walls.join("") }), ...names, plan.things, plan.crowd);
}

function thingsOf({ layout, beliefs, percept, world }) {
  const things = new Map();
  const note = (name, room, facts) => {
    const key = JSON.stringify([name, room]);
    const usual = layout.stands.find((stand) => stand[0] === name && stand[1] === room)?.[2];
    things.set(key, { name, at: usual ?? plan.centres.get(room), ...things.get(key), ...facts });
  };
  for (const [name, room] of beliefs?.places ?? []) note(name, room, { known: true, gone: !!world?.objects });
  for (const [name, room, at] of world?.objects ?? []) note(name, room, { at, gone: false });
  for (const [name, at] of percept?.objects ?? []) note(name, percept.room, { at, known: true, gone: false });
  return [...things.values()].filter((thing) => thing.at);
}

function drawThings(state, own) {
  const size = 0.55 * plan.unit;
  const stacked = new Map();
  const shapes = thingsOf(state).flatMap(({ name, at, known, gone }) => {
    const row = (stacked.get(String(at)) ?? 0) + 1;
    stacked.set(String(at), row);
    const inward = at[1] > nearestCentre(at)[1] ? -1 : 1;
    const d = gone
      ? `M${onPage(at)}m${-size} ${-size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`
      : `M${onPage(at)}m0 ${-size}l${size} ${size}l${-size} ${size}l${-size} ${-size}Z`;
    const kind = gone ? "gone" : known ? "known" : "unknown";
    const across = Math.sign(nearestCentre(at)[0] - at[0]) * 0.18 * plan.unit * name.length;
    return [
      svg("path", { class: `thing ${kind}`, d, "data-name": name }),
      label([at[0] + across, at[1] + (inward * row * 1.15 - 0.35) * plan.unit], name),
    ];
  });
  const { behaviour, percept } = state;
  const goal = behaviour && (behaviour.room === percept?.room ? behaviour.at : plan.centres.get(behaviour.room));
  if (goal && own) {
    const [cx, cy] = [goal[0], -goal[1]];
    shapes.push(
      svg("line", { class: "goal", x1: own[0], y1: -own[1], x2: cx, y2: cy }),
      ...[0.7, 1.05].map((r) => svg("circle", { class: "goal", cx, cy, r: r * plan.unit })),
    );
  }
  plan.things.replaceChildren(...shapes);
}

function nearestCentre([x, y]) {
  const distance = (at) => Math.hypot(at[0] - x, at[1] - y);
  return [...plan.centres.values()].reduce((best, at) => (distance(at) < distance(best) ? at : best));
}

function drawRobot(name, [x, y], yaw, { robot, radius }) {
  if (!plan.robots.has(name)) {
    const r = Math.max(radius, 0.6 * plan.unit);
    const body = svg("g", {}, svg("circle", { class: "body", r }), svg("path", { class: "body", d: `M0 0H${r}` }));
    const group = svg("g", { class: name === robot ? "robot own" : "robot" }, body, label([0, -r - plan.unit], name));
    plan.robots.set(name, plan.crowd.appendChild(group));
  }
  const group = plan.robots.get(name);
  group.setAttribute("transform", `translate(${x} ${-y})`);
  group.firstChild.setAttribute("transform", `rotate(${(-yaw * 180) / Math.PI})`);
}

function drawPlan(state) {
  const { layout, percept, world } = state;
  const robots = new Map();
  if (percept) robots.set(layout.robot, [percept.at, percept.yaw]);
  for (const [name, at] of percept?.robots ?? []) if (at) robots.set(name, [at, 0]);
  for (const [name, at, yaw] of world?.robots ?? []) robots.set(name, [at, yaw]);
  for (const [name, group] of plan.robots) {
    if (!robots.has(name) && plan.robots.delete(name)) group.remove();
  }
  for (const [name, [at, yaw]] of robots) drawRobot(name, at, yaw, layout);
  drawThings(state, robots.get(layout.robot)?.[0]);
}
