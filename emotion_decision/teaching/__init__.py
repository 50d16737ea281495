"""Trains a role from a table of examples."""
