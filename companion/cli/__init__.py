"""The command line: the one place where parts are built and joined."""
