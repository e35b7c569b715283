"""Games put into words and charts, without Qt."""
