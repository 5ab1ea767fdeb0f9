"""What listeners are told: the state, its question, advice, and the events."""
