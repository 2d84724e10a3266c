title: A counter
packages: [executor]
demo: dev.poolcraft.executor.CounterDemo
steps:
  - id: "01.1"
    title: Sum
    test: dev.poolcraft.executor.Step01_01_SumTest
    gaps: ["Counter#sum"]
  - id: "01.2"
    title: Increment
    test: dev.poolcraft.executor.Step01_02_IncrementTest
    gaps: ["Counter#increment"]
