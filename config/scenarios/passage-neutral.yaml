# Passage with three neutral neighbours, who pick evenly among all nine actions.
extends: passage-mixed.yaml
name: passage-neutral

others:
  ada: {conduct: &neutral {greet: 1, give: 3, wait: 1, steal: 3, hit: 1}}
  ben: {conduct: *neutral}
  cal: {conduct: *neutral}
