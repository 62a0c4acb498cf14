"""Measures the time and memory that thinice takes on real code."""
