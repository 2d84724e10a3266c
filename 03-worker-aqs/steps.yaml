title: The worker
packages: [worker]
demo: dev.poolcraft.worker.WorkerDemo
steps:
  - id: "03.1"
    title: A lock that means busy
    test: dev.poolcraft.worker.Step03_01_WorkerLockTest
    gaps: ["Worker#tryAcquire", "Worker#tryRelease", "Worker#markStarted", "Worker#isBusy"]
  - id: "03.2"
    title: Interrupt one worker
    test: dev.poolcraft.worker.Step03_02_InterruptWorkerTest
    gaps: ["Worker#interruptIfIdle", "Worker#interruptIfStarted"]
  - id: "03.3"
    title: The worker set
    test: dev.poolcraft.worker.Step03_03_WorkerSetTest
    gaps: ["WorkerSet#add", "WorkerSet#remove", "WorkerSet#activeCount"]
  - id: "03.4"
    title: Interrupt the set
    test: dev.poolcraft.worker.Step03_04_InterruptSetTest
    gaps: ["WorkerSet#interruptIdleWorkers", "WorkerSet#interruptOneIdleWorker", "WorkerSet#interruptStartedWorkers"]
  - id: "03.5"
    title: Settle the interrupt flag
    test: dev.poolcraft.worker.Step03_05_InterruptFlagTest
    gaps: ["WorkerLoop#settleInterruptFlag"]
  - id: "03.6"
    title: Run one task
    test: dev.poolcraft.worker.Step03_06_RunTaskTest
    gaps: ["WorkerLoop#runTask"]
  - id: "03.7"
    title: The run loop
    test: dev.poolcraft.worker.Step03_07_RunWorkerTest
    gaps: ["WorkerLoop#runWorker"]
