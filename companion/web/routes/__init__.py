"""The routes, by subject. docs/reference/http.md lists them."""
