"""The experiments of the thesis, set beside what it published."""
