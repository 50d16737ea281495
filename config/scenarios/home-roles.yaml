# The flat, where the two other robots play roles that were taught from examples.
extends: home.yaml
name: home-roles

others:
  pip: {role: host}
  rex: {role: loner}
