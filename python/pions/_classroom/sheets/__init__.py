"""The tables that teachers bring and take away."""
