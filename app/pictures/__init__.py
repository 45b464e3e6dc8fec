"""Drawings of a grid and its route."""
