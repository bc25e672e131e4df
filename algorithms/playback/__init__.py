"""From a scene and a playhead to the frames that the window draws."""
