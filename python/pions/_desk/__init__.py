"""The teacher's desk: a local site over the files of `pions corriger`."""
