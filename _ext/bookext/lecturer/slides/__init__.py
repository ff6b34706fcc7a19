"""Lecture slides: one outline a meeting gives a deck for the browser and one for PowerPoint."""
