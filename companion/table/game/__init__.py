"""The game on the table: its moves, the cards that wait, what is assumed, and corrections."""
