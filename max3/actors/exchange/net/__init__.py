"""A finished net, as files that any manager may read. The learner writes them, and reflection dreams with them.

`serving` finds the folder, and `learned` opens it: the weights, a `catalogue` of names and the `notes`. `reasons`
puts its facts into words.
"""
