"""Weighted least squares over blocks of rows, which every family is fitted by."""
