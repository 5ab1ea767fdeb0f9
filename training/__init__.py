"""Renders cards and tables, and trains the recogniser on them. Not installed with the product."""
