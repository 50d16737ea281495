"""Starts and watches the processes of a run, on a robot or in a simulator."""
