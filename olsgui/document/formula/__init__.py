"""The language of formula columns and filters. A formula is data, and is never run as Python."""
