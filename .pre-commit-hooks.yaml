- id: docproof
  name: docproof
  description: Checks the examples in C and C++ documentation that a commit can change.
  # pre-commit does not name the files that a commit removes, so git is asked for those.
  entry: >-
    bash -c 'mapfile -d "" -t removed < <(git diff -z --name-only --no-renames --diff-filter=D
    ${PRE_COMMIT_FROM_REF:+"$PRE_COMMIT_FROM_REF"...}"${PRE_COMMIT_TO_REF:---cached}");
    exec docproof --affected-by "${removed[@]}" "$@"' docproof
  language: system
  always_run: true
  # One run builds all files' examples together, on all cores.
  require_serial: true
