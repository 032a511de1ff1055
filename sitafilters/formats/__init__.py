"""What is read and written: files, lists, the stream, Moses formats and model folders."""
