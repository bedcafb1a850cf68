"""The small edits that undo what beginners get wrong. They are changes to the text."""
