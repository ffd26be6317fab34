- id: docproof
  name: docproof
  description: Checks the examples in C and C++ documentation that a commit can change.
  entry: docproof --affected-by
  language: system
  # One run builds all files' examples together, on all cores.
  require_serial: true
