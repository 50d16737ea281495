"""Trains the learned navigators in the planar simulator, with no safety stop, and examines them."""
