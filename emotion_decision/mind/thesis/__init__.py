"""The learner of the thesis: Q-learning with one table for each thing and each motivation."""
