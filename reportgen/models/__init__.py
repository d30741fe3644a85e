"""Least squares, covariance, inference, comparison and prediction."""
