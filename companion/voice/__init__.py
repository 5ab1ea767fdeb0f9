"""Hears spoken calls. It knows no game."""
