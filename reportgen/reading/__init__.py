"""From a source's cells to typed columns, under the names that the config gives them."""
