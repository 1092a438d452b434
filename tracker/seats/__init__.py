"""What a player writes from a seat: an act of their own, or a proposal for the GM to approve."""
