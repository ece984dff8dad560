# Image codecs. Paths start at src/.
