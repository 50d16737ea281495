"""A learner that builds a model of its world from experience, and plans with it."""
