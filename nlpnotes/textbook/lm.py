"""N-gram models: counting, smoothing and perplexity."""
