# The tests' comments hold examples that are meant to fail.
Exclude: [test]
