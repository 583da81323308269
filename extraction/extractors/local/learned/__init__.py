"""The learned span extractor: windows of text, the encoder and its heads, and the findings that they give."""
