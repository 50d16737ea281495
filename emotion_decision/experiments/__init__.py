"""Batch work in the room world."""
