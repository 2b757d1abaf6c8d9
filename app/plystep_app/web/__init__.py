"""The HTTP server: routes, pages and headers."""
