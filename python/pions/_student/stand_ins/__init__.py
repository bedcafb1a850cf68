"""What students' code meets in place of the keyboard, windows, colours and chance."""
