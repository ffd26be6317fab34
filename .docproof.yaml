# The tests' comments hold examples that are meant to fail.
Exclude: [test]
Link: [-lre2]
