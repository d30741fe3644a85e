"""One module per part of the report. Each picks sentences and builds tables and figures for the
template of the same name."""
