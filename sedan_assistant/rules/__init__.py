"""The rules of From Sedan to Dunkerque, in pure Python."""
