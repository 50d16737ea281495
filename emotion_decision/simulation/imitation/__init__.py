"""The planar simulator in the guise of a real robot, with its faults."""
