"""The search behind auto() and the mended model: from one formula to a better one."""
