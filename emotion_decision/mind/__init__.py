"""The decision system. It knows nothing of ROS, clocks, files or worlds.

Drives, objects, rooms and robots are indices here, and state is named arrays, so that Numba can
compile the same functions that a robot runs as plain Python. Numbers in brackets are the equations
of Malfaz (2007).
"""
