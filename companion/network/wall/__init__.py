"""Many tables on one screen: what the wall knows of them, their leaderboard, and its own broker."""
