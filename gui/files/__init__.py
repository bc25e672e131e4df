"""Opening, saving and autosaving. Nothing here keeps a widget that a rebuilt workspace would take away."""
