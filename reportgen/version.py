VERSION = "0.1.0"

# Raise this whenever a change can alter a verdict, a remedy, a caution or a claim.
RULES = 1
