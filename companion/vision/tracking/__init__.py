"""Did a card land? Follows the table from frame to frame, so that each card counts once."""
