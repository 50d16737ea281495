"""Carries behaviours out on a mobile base. Geometry only: no ROS."""
