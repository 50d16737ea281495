# yaml-language-server: $schema=../profile.schema.json
# A robot that runs Nav2, with its docking server.
stamped_cmd_vel: as_nav2
localisation: required
navigation: {by: nav2}
docking: {by: nav2}
imitation: {charge_limit: 0.9}
