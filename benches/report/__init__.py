"""Brings the tables and plots of report.md up to date with the saved benchmark results."""
