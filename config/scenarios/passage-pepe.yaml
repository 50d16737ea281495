# Passage with Aran, who never hits, and Pepe, who is kind but hits hard one time in twenty.
extends: passage.yaml
name: passage-pepe

drives:
  loneliness: {rate: 0.06, satisfaction_steps: 150, stimulus: company}
  fear: {danger: 5}   # 5 beside a robot that it has learned to fear

social:
  greet: {satisfies: [loneliness]}
  give: {satisfies: [loneliness]}
  steal: {adds: {loneliness: 1}}
  hit: {adds: {loneliness: 1, weakness: 20}}

others:
  aran: {conduct: {greet: 1, give: 3, steal: 3}}
  pepe: {conduct: {greet: 23.75, give: 71.25, hit: 5}}
