"""Boards, rules and the referee: frozen values and pure functions."""
