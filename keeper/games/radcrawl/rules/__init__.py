"""The rules of RADCrawl."""
