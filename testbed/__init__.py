"""What the tests and the benchmarks share: real servers, brokers and browsers to drive, and stand-ins for devices."""
