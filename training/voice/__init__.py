"""Trains the net that hears calls."""
