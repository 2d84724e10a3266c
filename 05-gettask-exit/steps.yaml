title: getTask and worker exit
packages: [fetch]
demo: dev.poolcraft.fetch.FetchDemo
steps:
  - id: "05.1"
    title: Out of work
    test: dev.poolcraft.fetch.Step05_01_OutOfWorkTest
    gaps: ["TaskFetcher#isOutOfWork"]
  - id: "05.2"
    title: One worker too many
    test: dev.poolcraft.fetch.Step05_02_SurplusTest
    gaps: ["TaskFetcher#mayTimeOut", "TaskFetcher#isSurplus"]
  - id: "05.3"
    title: Get a task
    test: dev.poolcraft.fetch.Step05_03_GetTaskTest
    gaps: ["TaskFetcher#getTask"]
  - id: "05.4"
    title: Who needs replacing
    test: dev.poolcraft.fetch.Step05_04_ReplacementTest
    gaps: ["WorkerExit#needsReplacement"]
  - id: "05.5"
    title: Leave the pool
    test: dev.poolcraft.fetch.Step05_05_WorkerExitTest
    gaps: ["WorkerExit#processWorkerExit"]
  - id: "05.6"
    title: Resize a live pool
    test: dev.poolcraft.fetch.Step05_06_ResizeTest
    gaps: ["Resizer#changeLimits"]
