"""`reportgen verify`: recomputing a report, and comparing it with what was written."""
