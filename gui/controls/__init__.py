"""The sidebar, the toolbar and the timeline."""
