"""Puts the nodes on a real robot, and helps to get it ready."""
