# Korf and Felner's 50 24-puzzles on this machine, one after another, each with two threads:
#
#   npdb batch run configs/twenty-four-puzzle.yaml --dir fifty
#   npdb batch report fifty
#
# After an interruption the same command goes on where it stopped.
input: korf-felner50.tsv
matrix:
  threads: [2] # as many as you have
