"""Answers a plain question from the accepted facts, by the vocabulary and the cards. No language model is used."""
