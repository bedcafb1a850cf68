"""What a student is told of a result, as text and as HTML."""
