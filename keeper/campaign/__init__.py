"""One line in, one transaction, one result out."""
