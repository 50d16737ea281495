"""Needs, emotions and learned behaviour for mobile robots."""
