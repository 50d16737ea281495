"""Varies settings over seeds, and keeps what it has finished."""
