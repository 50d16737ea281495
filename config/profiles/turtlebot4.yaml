# yaml-language-server: $schema=../profile.schema.json
# A TurtleBot 4 with Nav2, which charges at its Create 3's dock.
stamped_cmd_vel: true
localisation: required
lidar: {x: -0.04, yaw_degrees: 90, own_body: 0.14}   # the tower's four posts
footprint: 0.175
limits: {speed: 0.3, reverse: 0.1, turn: 1.5}
navigation: {by: nav2}
docking: {by: create3}
imitation: {beams: [720, 720], range_min: 0.15, best_effort: [odom, battery]}
