# The profile of the rover that docs/tutorials/robot.md deploys on, for the simulator to imitate.
topics: {scan: lidar/points_2d, odom: wheels/odometry, battery: power/pack, cmd_vel: drive/command}
stamped_cmd_vel: true
battery_scale: 100
footprint: 0.25
