name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: utils/package
      - uses: actions/upload-artifact@v4
        with:
          name: docproof-packages
          path: build-package/dist
          if-no-files-found: error
          compression-level: 0
