"""Adding columns to a least-squares fit without fitting it afresh."""
