"""What is worked out for the selected model alone: the seven questions, predictions and charts."""
