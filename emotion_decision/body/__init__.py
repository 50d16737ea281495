"""Carries behaviours out on a differential-drive base. Geometry only: no ROS."""
