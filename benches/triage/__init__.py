"""Triage on labelled findings of the hunt: how well it groups them, and what it costs."""
