"""The ROS 2 nodes. Each is a thin shell: messages in, one call, messages out."""
