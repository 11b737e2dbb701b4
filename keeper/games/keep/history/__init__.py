"""Questions about the past of a Keep campaign."""
