# For the examples on data files.
InheritParentConfig: true
Files: [data]
