"""What can be taken out of a scene, for the window and the command line alike."""
