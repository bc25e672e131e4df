"""The plot of the points, its tools and its layers."""
