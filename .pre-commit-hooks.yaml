- id: quorum
  name: Quorum
  description: Reviews the commit, and stops it over a real problem.
  entry: quorum hook git
  language: node
  pass_filenames: false
  always_run: true
  # Shows the output of a pass too, so that an unreviewed commit never looks reviewed.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
