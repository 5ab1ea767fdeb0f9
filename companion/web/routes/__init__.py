"""The routes, by subject. docs/http.md lists them."""
