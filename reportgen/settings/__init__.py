"""The parts of a config, and the file that they came from."""
