"""Each kind of exercise, described once."""
