"""What the families with a link share: one way to fit, summarise and predict."""
