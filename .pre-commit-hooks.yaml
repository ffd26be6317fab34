- id: docproof
  name: docproof
  description: Checks the examples in C and C++ comments and in Markdown.
  entry: docproof
  language: system
  # One run builds all files' examples together, on all cores.
  require_serial: true
  files: (?i)\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|md|markdown|qmd|dox)$
