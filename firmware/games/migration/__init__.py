"""The art and the words of Vacation Migration."""
