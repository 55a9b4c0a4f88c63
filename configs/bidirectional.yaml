# A*, MM and BAE* on Korf's 100. With Manhattan distance, A* and MM need more than this memory for the hardest boards.
#   npdb batch run configs/bidirectional.yaml --dir bidirectional
#   npdb batch report bidirectional --figure expanded
input: korf100.tsv
heuristic: manhattan
iterations: true
matrix:
  memory-limit: [8G]
runs:
  - {name: "A*", algorithm: astar}
  - {name: MM, algorithm: mm}
  - {name: "BAE*", algorithm: bae}
