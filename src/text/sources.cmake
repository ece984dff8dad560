# Text. Paths start at src/.
