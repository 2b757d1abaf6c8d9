"""What tests and benchmarks both need to drive Plystep. It is not in the wheel."""
