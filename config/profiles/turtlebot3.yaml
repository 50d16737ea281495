# yaml-language-server: $schema=../profile.schema.json
# A TurtleBot 3 with AMCL or SLAM. The size is a Waffle's, which holds a Burger too.
stamped_cmd_vel: true
battery_scale: 100
localisation: required
frames: {base: base_footprint}
lidar: {x: -0.064}
footprint: 0.22
limits: {speed: 0.22, turn: 1.5}
least_step_seconds: 12
imitation:
  {beams: [243, 258], misses: nan, range_min: 0, best_effort: [scan], charging_status: false}
