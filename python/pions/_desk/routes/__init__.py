"""The desk's pages, and the changes that they ask for."""
