VERSION = "0.1.0"

# Raise this whenever a change can alter a verdict, a remedy, a caution or a claim. The
# fields that may then differ are marked `ByRules` in results/.
RULES = 2
