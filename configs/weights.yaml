# What a weight buys and costs on Korf's 100.
#   npdb batch run configs/weights.yaml --dir weights
#   npdb batch report weights --figure generated
input: korf100.tsv
heuristic: manhattan
matrix:
  weight: [1.5, 2, 3, 5, 9]
runs:
  - {name: "weighted A*", algorithm: astar}
  - {name: "weighted IDA*", algorithm: ida, pruning: parent, order: ULRD}
  - {name: "ARA*", algorithm: ara, weight: 5, node-limit: 1e6}
  - {name: greedy, algorithm: greedy, weight: 1}
