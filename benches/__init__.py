"""Benchmarks, the tools they need, and the report made from their results."""
