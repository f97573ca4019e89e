# The tools that `make book` and `make test` need. They install the pinned packages themselves.
name: nlpnotes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - nodejs=22
  - make=4
