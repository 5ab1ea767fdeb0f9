"""A camera referee and scoreboard for Higher or Lower."""
