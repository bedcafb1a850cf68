"""The pages of a results folder."""
