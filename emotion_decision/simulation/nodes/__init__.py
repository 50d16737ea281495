"""The ROS 2 nodes of a simulation, as opposed to those of the robot in it."""
