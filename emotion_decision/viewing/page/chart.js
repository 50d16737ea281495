const MARKS = { happy: "▲", sad: "▼", scared: "✖", angry: "■", surprised: "●" };
const CHART = { left: 34, top: 16, bottom: 20, betweenMarks: 11 };

function drawChart({ history, layout, cursor }) {
  const chart = byId("chart");
  if (!history.length || !chart.clientWidth) return chart.replaceChildren();
  const [width, floor] = [chart.clientWidth - 4, chart.clientHeight - CHART.bottom];
  const safeZone = layout?.safe_zone ?? 92;
  const [first, last] = [history[0][0], Math.max(history.at(-1)[0], history[0][0] + 60)];
  const lowest = Math.floor(history.reduce((least, point) => Math.min(least, point[1]), safeZone - 2));
  const x = (time) => Math.round(CHART.left + ((time - first) / (last - first)) * (width - CHART.left));
  const y = (value) => (CHART.top + ((100 - value) / (100 - lowest)) * (floor - CHART.top)).toFixed(1);

  // A long life has many points to a pixel. Each column keeps its extremes, so no dip is lost.
  const columns = new Map();
  const marks = [];
  let [markedAt, lastWord] = [-Infinity, ""];
  for (const [time, value, word] of history) {
    const [low, high] = columns.get(x(time)) ?? [value, value];
    columns.set(x(time), [Math.min(low, value), Math.max(high, value)]);
    if (MARKS[word] && word !== lastWord && x(time) - markedAt > CHART.betweenMarks) {
      markedAt = x(time);
      marks.push(svg("text", { class: `mark ${word}`, x: markedAt, y: 10 }, MARKS[word]));
    }
    lastWord = word;
  }
  const curve = [...columns].map(([at, [low, high]]) => `${at} ${y(low)}L${at} ${y(high)}`);
  const scale = [100, safeZone, lowest].filter((value, at) => at < 2 || y(value) - y(safeZone) > 12);
  chart.replaceChildren(
    svg("rect", { class: "safe", x: CHART.left, y: y(100), width: width - CHART.left, height: Math.max(0, y(safeZone) - y(100)) }),
    svg("text", { x: CHART.left + 6, y: y(safeZone) - 4 }, "safe zone"),
    ...scale.map((value) => svg("text", { x: CHART.left - 5, y: +y(value) + 4, "text-anchor": "end" }, value)),
    svg("text", { x: CHART.left, y: floor + 17 }, clock(first)),
    svg("text", { x: width, y: floor + 17, "text-anchor": "end" }, clock(last)),
    svg("path", { class: "curve", d: `M${curve.join("L")}` }),
    ...marks,
    ...(cursor === undefined ? [] : [svg("path", { class: "cursor", d: `M${x(cursor)} ${CHART.top}V${floor}` })]),
  );
}
