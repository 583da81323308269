"""Maps the records of a table to claims, through a template. No language model is involved."""
