# yaml-language-server: $schema=../profile.schema.json
# A base with a lidar, odometry and a battery. Every other profile starts from these values.

# Names are relative to the robot's namespace, unless they begin with a slash.
topics:
  scan: scan                # sensor_msgs/LaserScan
  odom: odom                # nav_msgs/Odometry
  battery: battery_state    # sensor_msgs/BatteryState
  pose: amcl_pose           # geometry_msgs/PoseWithCovarianceStamped, from AMCL or SLAM
  tf: tf
  tf_static: tf_static
  dock_status: dock_status  # a Create 3's
  cmd_vel: cmd_vel          # to the base
  ungated: cmd_vel_ungated  # from Nav2 and its docking server, to pass the gate
  teleop: cmd_vel_teleop    # from an operator, to pass the gate
frames: {map: map, odom: odom, base: base_link}

stamped_cmd_vel: false      # TwistStamped on the three velocity topics; or as_nav2, by ROS_DISTRO
command_timeout: false      # whether the base stops when commands cease; if not, a watchdog runs
battery_scale: 1            # what 'percentage' reads when full: 1 or 100
reliable_sensors: false     # true loses no message, but hears no best-effort publisher

# Where the lidar sits, in metres. Returns within own_body of the base's origin are the robot's.
# For sonars and the like, beam_degrees is the cone anywhere in which a reading's obstacle may be.
lidar: {x: 0, y: 0, yaw_degrees: 0, upside_down: false, own_body: 0, beam_degrees: 0}
footprint: 0.22             # a radius in metres, or corners: [[0.2, 0.15], [0.2, -0.15], ...]
# In metres, radians and seconds. A base that cannot go sideways has 0 for that.
limits: {speed: 0.3, reverse: 0.15, sideways: 0, turn: 1.2, acceleration: 1.0, turn_acceleration: 3.2}
reaction_seconds: 0.4       # from a scan until the base brakes; a sluggish one needs more
least_step_seconds: 1       # a slow robot lengthens the scenario's step to this

# required: stand still until localised. none: odometry is the pose.
# auto: required if the scenario is a real place, and otherwise a fix is used if one comes.
localisation: auto

navigation: {by: builtin, action: navigate_to_pose}   # by: builtin or nav2
navigator: builtin          # what steers, unless Nav2 does: or avoider, seeker, or a trained file
docking:
  by: stopping              # at the charger's place; or nav2, or create3
  dock_action: ""           # by default dock_robot and undock_robot, or dock and undock
  undock_action: ""
  dock_id: ""               # in Nav2's dock database; without one, the charger's pose is sent
  dock_type: ""
  backwards: false          # whether it backs onto the dock
retries: 2                  # of a trip or a docking, before the step counts as failed

# Used only by `sim --profile`.
imitation:
  beams: [360, 360]         # the fewest and the most in a scan
  misses: inf               # how a beam with no return reads: inf or nan
  range_min: 0.12
  best_effort: []           # any of scan, odom and battery
  charging_status: true     # whether the battery tells that it is charging
  charge_limit: 1           # where charging stops
