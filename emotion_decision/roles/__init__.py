"""A role: a small network from a situation to a decision. It runs with NumPy alone."""

from emotion_decision.roles.role import ROLES, Role, load_role

__all__ = ["ROLES", "Role", "load_role"]
