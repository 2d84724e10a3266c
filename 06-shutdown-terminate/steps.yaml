title: Shutdown and termination
packages: [shutdown]
demo: dev.poolcraft.shutdown.ShutdownDemo
steps:
  - id: "06.1"
    title: Try to terminate
    test: dev.poolcraft.shutdown.Step06_01_TryTerminateTest
    gaps: ["Termination#tryTerminate"]
  - id: "06.2"
    title: Shut down
    test: dev.poolcraft.shutdown.Step06_02_ShutdownTest
    gaps: ["Termination#shutdown"]
  - id: "06.3"
    title: Shut down now
    test: dev.poolcraft.shutdown.Step06_03_ShutdownNowTest
    gaps: ["Termination#shutdownNow"]
  - id: "06.4"
    title: Wait for the end of the pool
    test: dev.poolcraft.shutdown.Step06_04_AwaitTerminationTest
    gaps: ["Termination#awaitTermination", "Termination#close"]
  - id: "06.5"
    title: Remove and purge
    test: dev.poolcraft.shutdown.Step06_05_RemovePurgeTest
    gaps: ["QueueCleaner#remove", "QueueCleaner#purge"]
  - id: "06.6"
    title: Wire the layers
    test: dev.poolcraft.shutdown.Step06_06_WiringTest
    gaps: ["Layers#wire"]
