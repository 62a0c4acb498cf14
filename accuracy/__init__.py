"""Measures thinice against real clang releases."""
