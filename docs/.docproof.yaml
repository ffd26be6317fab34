InheritParentConfig: true
# For the examples on data files.
Files: [data]
# For those on stated results.
Marker: ["->", "==", prints]
