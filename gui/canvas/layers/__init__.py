"""One file per layer. Each subclass of Layer with an `order` is painted, lowest first."""
