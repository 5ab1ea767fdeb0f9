"""MQTT: what a table publishes, and the wall that gathers many tables."""
