"""A fit in words and symbols: numbers, the equation, the steps, the sentences. No Qt."""
