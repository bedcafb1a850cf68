"""Drawings as text, SVG and HTML. They need no dependency, and escape whatever users wrote."""
