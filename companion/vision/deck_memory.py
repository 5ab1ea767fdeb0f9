def look_of(crops, features):
    return b""


class DeckMemory:
    cards = 0

    def __init__(self, data):
        pass

    def weigh(self, look, rank, suit):
        return rank, suit

    def teach(self, look, card):
        pass

    def forget(self):
        pass
