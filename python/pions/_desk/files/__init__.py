"""The files of an assignment at the desk. They are all that the desk knows."""
