"""Support vector machines: kernels, and the one SMO that solves all three."""
