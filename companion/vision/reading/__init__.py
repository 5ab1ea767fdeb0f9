"""Which card is it? Finds and names the playing cards in one picture."""
