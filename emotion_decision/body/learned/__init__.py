"""Steering from a Q-table (Ruiz Barreto and Bravo Navarro), in place of the built-in kind."""
