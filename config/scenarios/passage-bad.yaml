# Passage with three bad neighbours, who are kind one time in twenty.
extends: passage-mixed.yaml
name: passage-bad

others:
  ada: {conduct: &bad {greet: 1.25, give: 3.75, wait: 19, steal: 57, hit: 19}}
  ben: {conduct: *bad}
  cal: {conduct: *bad}
