"""The campaign as Markdown, a story, a web page or CSV."""
