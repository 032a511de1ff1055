"""One module per command, and the pipe loop that the filters share."""
