"""Views read the request, call one action, and render."""
