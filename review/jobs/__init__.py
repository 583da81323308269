"""Promotions, reverts and removals. Small ones are done in the request, and large ones by a worker."""
