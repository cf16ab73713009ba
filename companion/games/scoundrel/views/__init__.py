"""Read the request, call one action, render."""
