# Passage with three good neighbours, who greet, give or do nothing.
extends: passage-mixed.yaml
name: passage-good

others:
  ada: {conduct: &good {greet: 1, give: 3, wait: 1, steal: 0, hit: 0}}
  ben: {conduct: *good}
  cal: {conduct: *good}
