"""Light strips whose pixels this machine works out: WLED lamps on the network, and one on a Pi's own pins."""
