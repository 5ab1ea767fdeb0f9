"""The rules and the odds: values in, values out."""
