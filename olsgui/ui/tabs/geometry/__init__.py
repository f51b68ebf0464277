"""The Geometry tab: the projection, and the data with its fitted plane, in three dimensions."""
