// How open the eyes are, how the brows slope, how the mouth curves, and how far it opens.
const FACES = {
  neutral: [6, 0, 2, 0],
  happy: [6, -1, 16, 0],
  sad: [5, -5, -11, 0],
  scared: [9, -7, -6, 5],
  angry: [4, 7, -7, 0],
  surprised: [9, -2, 0, 9],
  tired: [1.6, -2, -2, 0],
};

function drawFace({ emotions }) {
  const word = emotions.expression;
  const [eye, slope, curve, open] = FACES[word];
  const smile = word === "neutral" ? curve + 20 * (emotions.felt.mood ?? 0) : curve;
  const brow = -22 - eye / 2;
  const sides = [-1, 1].flatMap((side) => [
    svg("ellipse", { class: "eye", cx: 17 * side, cy: -9, rx: 6, ry: eye }),
    svg("path", { class: "feature", d: `M${9 * side} ${brow + slope}L${26 * side} ${brow - slope / 2}` }),
  ]);
  const mouth = open
    ? svg("ellipse", { class: "feature", cy: 22, rx: 16 - open, ry: open })
    : svg("path", { class: "feature", d: `M-18 ${21 - smile / 4}q18 ${smile} 36 0` });
  const face = byId("face");
  face.replaceChildren(svg("circle", { class: "skin", r: 48 }), ...sides, mouth);
  build(face, { class: word, "aria-label": `It looks ${word}` }, []);
  say("expression", word);
}
