const MOST_POINTS = 1800;
const STALE_SECONDS = 3;
const query = new URLSearchParams(location.search);
let state = { history: [] };
let socket;
let heardAt = 0;

function offer(id, names) {
  const select = byId(id);
  if (JSON.stringify([...select.options].map((option) => option.value)) === JSON.stringify(names)) return;
  select.replaceChildren(...names.map((name) => html("option", { value: name }, name)));
}

function drawControls() {
  const { layout, mode, offers = [] } = state;
  const can = (order) => socket.readyState === WebSocket.OPEN && offers.includes(order);
  for (const order of ["pause", "resume", "stop"]) byId(order).disabled = !can(order);
  byId("greet").disabled = !(can("greet") && layout?.feels.includes("greet"));
  byId("scold").disabled = !(can("scold") && layout?.feels.includes("hit"));
  byId("set").hidden = !can("set");
  byId("move").hidden = !can("move");
  say("mode", mode ?? "");
  if (!layout) return;
  const names = (items, wanted) => items.filter(wanted).map((item) => item.name);
  say("title", layout.name);
  offer("set-drive", names(layout.drives, (drive) => drive.settable));
  offer("move-object", names(layout.objects, (thing) => thing.movable));
  offer("move-room", names(layout.rooms, (room) => !room.forbidden));
}

function showStatus(stale, troubles = []) {
  document.body.classList.toggle("stale", !!stale);
  warn([stale, ...troubles].filter(Boolean).join(" "));
}

function staleness(silence) {
  if (silence === null) return "Waiting for the robot: nothing has come from it yet.";
  return silence > STALE_SECONDS ? "This is stale: the robot has stopped reporting." : "";
}

function receive({ parts, points, reply, robots, robot, silence }) {
  heardAt = performance.now();
  if (reply !== undefined) return say("reply", reply);
  offer("robot", robots);
  byId("robot").value = robot;
  byId("picker").hidden = robots.length < 2;
  Object.assign(state, parts);
  for (const point of points) {
    if (point[0] < state.history.at(-1)?.[0]) state.history = [];
    state.history.push(point);
  }
  state.history = state.history.slice(-MOST_POINTS);
  showStatus(staleness(silence), state.troubles);
  drawControls();
  draw(state, [...Object.keys(parts), ...(points.length ? ["history"] : [])]);
}

function connect() {
  const address = new URL(`socket?${query}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  heardAt = performance.now();
  socket = new WebSocket(address);
  socket.onopen = () => (state = { history: [] });
  socket.onmessage = (event) => receive(JSON.parse(event.data));
}

// A link that has died says nothing, so silence counts as a loss too.
function keepConnected() {
  if (socket.readyState !== WebSocket.CLOSED && performance.now() - heardAt < 1000 * STALE_SECONDS) return;
  socket.close();
  showStatus("This is stale: the connection is lost. Trying again…");
  drawControls();
  connect();
}

function order(name, details = {}) {
  say("reply", "");
  socket.send(JSON.stringify({ order: name, ...details }));
}

function onSubmit(id, details) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    order(id, details());
  };
}

for (const name of ["pause", "resume", "stop", "greet", "scold"]) byId(name).onclick = () => order(name);
onSubmit("set", () => ({ drive: byId("set-drive").value, level: byId("set-level").valueAsNumber }));
onSubmit("move", () => ({ object: byId("move-object").value, room: byId("move-room").value }));
byId("robot").onchange = (event) => {
  query.set("robot", event.target.value);
  location.search = query;
};
byId("face-link").href = `face?${query}`;
if (location.pathname.endsWith("/face")) {
  document.body.classList.add("face-only");
  byId("face").onclick = () => document.documentElement.requestFullscreen();
}
addEventListener("resize", () => draw(state));
connect();
setInterval(keepConnected, 500);
