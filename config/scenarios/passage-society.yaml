# Passage where the three neighbours learn too, each with a mind of its own.
extends: passage-mixed.yaml
name: passage-society

others:
  ada: {learns: true}
  ben: {learns: true}
  cal: {learns: true}
