"""`reportgen init`: from a data file to a first config."""
