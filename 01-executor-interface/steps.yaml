title: Executors and futures
packages: [executor]
demo: dev.poolcraft.executor.ExecutorDemo
steps:
  - id: "01.1"
    title: Two ways to run a task
    test: dev.poolcraft.executor.Step01_01_ExecutorsTest
    gaps: ["DirectExecutor#execute", "ThreadPerTaskExecutor#execute"]
  - id: "01.2"
    title: Name the threads
    test: dev.poolcraft.executor.Step01_02_ThreadFactoryTest
    gaps: ["NamedThreadFactory#newThread"]
  - id: "01.3"
    title: Publish one outcome
    test: dev.poolcraft.executor.Step01_03_OutcomeTest
    gaps: ["TaskFuture#complete", "TaskFuture#report"]
  - id: "01.4"
    title: Run once
    test: dev.poolcraft.executor.Step01_04_RunOnceTest
    gaps: ["TaskFuture#run"]
  - id: "01.5"
    title: Wait for the end
    test: dev.poolcraft.executor.Step01_05_WaitingTest
    gaps: ["TaskFuture#awaitDone", "TaskFuture#wakeWaiters"]
  - id: "01.6"
    title: Cancel
    test: dev.poolcraft.executor.Step01_06_CancelTest
    gaps: ["TaskFuture#cancel", "TaskFuture#awaitCancelInterrupt"]
  - id: "01.7"
    title: Run and reset
    test: dev.poolcraft.executor.Step01_07_RunAndResetTest
    gaps: ["TaskFuture#runAndReset"]
  - id: "01.8"
    title: Submit three ways
    test: dev.poolcraft.executor.Step01_08_SubmitTest
    gaps: ["BaseExecutorService#submit(Callable)", "BaseExecutorService#submit(Runnable,T)", "BaseExecutorService#submit(Runnable)"]
  - id: "01.9"
    title: Invoke all
    test: dev.poolcraft.executor.Step01_09_InvokeAllTest
    gaps: ["BaseExecutorService#runAll"]
  - id: "01.10"
    title: Results as they come
    test: dev.poolcraft.executor.Step01_10_CompletionServiceTest
    gaps: ["TaskCompletionService#start", "TaskCompletionService#announce"]
  - id: "01.11"
    title: Invoke any
    test: dev.poolcraft.executor.Step01_11_InvokeAnyTest
    gaps: ["BaseExecutorService#firstSuccess"]
