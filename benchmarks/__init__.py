"""Benchmarks. A regular package, so that the `benchmarks` which pysbd installs cannot hide it."""
