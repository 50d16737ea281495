# yaml-language-server: $schema=../profile.schema.json
# What `sim` builds in a forest. It flies at a fixed height, and has four range sensors for a lidar.
extends: simulated.yaml
footprint: 0.25
lidar: {beam_degrees: 90}
limits: {speed: 0.5, reverse: 0.5, sideways: 0.5, turn: 0.8, acceleration: 2.5}
reaction_seconds: 1.0   # it must tilt before it can brake
navigator: seeker
retries: 1
