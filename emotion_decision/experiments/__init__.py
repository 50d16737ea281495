"""Batch work: training and benchmarks."""
