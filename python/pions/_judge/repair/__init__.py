"""The smallest repair of a wrong function, or failing that the lines to suspect."""
