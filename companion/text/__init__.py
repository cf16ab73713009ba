"""Reading typed lines and text files, matching names, and writing plain sentences."""
