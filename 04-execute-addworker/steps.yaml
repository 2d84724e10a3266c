title: Execute and addWorker
packages: [dispatch]
demo: dev.poolcraft.dispatch.internal.DispatchDemo
steps:
  - id: "04.1"
    title: Reserve a slot
    test: dev.poolcraft.dispatch.internal.Step04_01_ReserveSlotTest
    gaps: ["WorkerStarter#admitsWorker", "WorkerStarter#reserveSlot"]
  - id: "04.2"
    title: Register under the main lock
    test: dev.poolcraft.dispatch.internal.Step04_02_RegisterTest
    gaps: ["WorkerStarter#register"]
  - id: "04.3"
    title: Roll back
    test: dev.poolcraft.dispatch.internal.Step04_03_RollbackTest
    gaps: ["WorkerStarter#addWorkerFailed"]
  - id: "04.4"
    title: Add a worker
    test: dev.poolcraft.dispatch.internal.Step04_04_AddWorkerTest
    gaps: ["WorkerStarter#startWorker", "WorkerStarter#addWorker"]
  - id: "04.5"
    title: Prestart
    test: dev.poolcraft.dispatch.internal.Step04_05_PrestartTest
    gaps: ["WorkerStarter#prestartCoreThread", "WorkerStarter#prestartAllCoreThreads"]
  - id: "04.6"
    title: Recheck after queueing
    test: dev.poolcraft.dispatch.internal.Step04_06_RecheckTest
    gaps: ["WorkerStarter#ensureWorker", "Dispatcher#recheck"]
  - id: "04.7"
    title: Execute
    test: dev.poolcraft.dispatch.internal.Step04_07_ExecuteTest
    gaps: ["Dispatcher#tryExecute(Runnable)", "Dispatcher#execute"]
