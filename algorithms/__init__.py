"""The mathematics and the data. Nothing here imports Qt."""
