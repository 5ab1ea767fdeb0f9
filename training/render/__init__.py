"""The card and table renderer."""
