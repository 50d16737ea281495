"""A Gazebo world and its bridge, generated from a scenario."""
