"""Finds a class's copies in what a platform exported, and reads them into plain data.

`walk` visits files, `reading` turns each into a `Document`, and `grouping` gives them to students.
"""
