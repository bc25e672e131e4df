"""The fastest route to the optimum: the same pair update, on few points at a time, helped by Newton steps."""
