"""RADCrawl: a push-your-luck arena crawl on a square grid."""
