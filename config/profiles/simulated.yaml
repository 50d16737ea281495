# yaml-language-server: $schema=../profile.schema.json
# The robot that `sim` builds. Its odometry is exact, and the simulator tells it what it sees.
stamped_cmd_vel: true
reliable_sensors: true
localisation: none
footprint: 0.17
limits: {speed: 0.5, reverse: 0.5, turn: 1.8, acceleration: 2.5, turn_acceleration: 20}
retries: 0
