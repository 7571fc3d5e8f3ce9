"""The learner against its targets. A DIR holds `train.txt`, `valid.txt` and `test.txt`."""
