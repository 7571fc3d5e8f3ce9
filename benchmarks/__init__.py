"""Speed and memory, against the targets in docs/benchmarks.md."""
