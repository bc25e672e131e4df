"""The tabs on the right. Each subclass of Card with an `order` appears in the tab that it names."""
