"""One runner for each kind of example. A runner is a module with three functions:

- `run(inputs)` builds from the ledger's inputs the same result that a chapter builds.
- `inputs_of(result)` gives whatever a reader could have edited, in a form that `==` compares. It
  must hold nothing that a formula computed, or a wrong formula would pass for an edit.
- `values(result, inputs)` maps names to numbers, strings or lists of strings, read off the result.
  It may offer more names than an example prints.
"""
