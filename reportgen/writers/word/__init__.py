"""The parts of a Word document: its styles, runs of text and tables."""
