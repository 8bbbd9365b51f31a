"""The methods of scalar multiplication, each as its own loop over a `Group`, and their list.

Where a paper doubles once for each bit, a loop here counts the doublings in `run`, and takes them
in one call before the next addition. Chained and direct doublings need to see the whole run. Powers
of phi are gathered in the same way.
"""
