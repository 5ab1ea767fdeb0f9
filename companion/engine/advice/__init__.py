"""Advice during a game, and the review after it. Each mode names its own adviser."""
