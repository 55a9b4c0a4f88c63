# Korf and Felner's 50 24-puzzles on a Slurm cluster, each with eight threads:
#
#   npdb batch submit configs/twenty-four-puzzle-slurm.yaml --dir fifty --tasks 10 --wait
#   npdb batch report fifty
#
# The directory and the tables (--tables) must be where every node sees them. A task that runs out of time leaves a
# checkpoint, and submitting again goes on from there.
input: korf-felner50.tsv
matrix:
  threads: [8]
slurm: # add your cluster's partition and account
  cpus-per-task: 8
  mem: 16G
  time: "2:00:00"
