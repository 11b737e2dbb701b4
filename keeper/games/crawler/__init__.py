"""A five-minute dungeon crawl in which your dice are your weapons and your life."""
