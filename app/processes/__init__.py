"""Child processes, for work that may have to be killed: HiGHS, SCIP, a user's function and a contestant's program."""
