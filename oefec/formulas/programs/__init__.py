"""A formula as a straight-line program of field operations: traced once, and then counted, proved,
scheduled for the kernel, or written as C. The build imports these modules before any kernel exists.
"""
