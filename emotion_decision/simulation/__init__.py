"""The planar simulator, Gazebo, and what stands around both: sight, other robots, processes."""
