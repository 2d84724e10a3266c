title: Shutdown and termination
packages: [shutdown]
demo: dev.poolcraft.shutdown.ShutdownDemo
steps:
  - id: "06.1"
    title: Wait for the end
    test: dev.poolcraft.shutdown.Step06_01_AwaitTerminationTest
    gaps: ["Termination#announceTermination", "Termination#awaitTermination"]
  - id: "06.2"
    title: Tidy up once
    test: dev.poolcraft.shutdown.Step06_02_TidyTest
    gaps: ["Termination#tidyAndTerminate"]
  - id: "06.3"
    title: Try to terminate
    test: dev.poolcraft.shutdown.Step06_03_TryTerminateTest
    gaps: ["Termination#tryTerminate"]
  - id: "06.4"
    title: Shut down
    test: dev.poolcraft.shutdown.Step06_04_ShutdownTest
    gaps: ["Termination#shutdown"]
  - id: "06.5"
    title: Shut down now
    test: dev.poolcraft.shutdown.Step06_05_ShutdownNowTest
    gaps: ["Termination#shutdownNow"]
  - id: "06.6"
    title: Close
    test: dev.poolcraft.shutdown.Step06_06_CloseTest
    gaps: ["Termination#close"]
  - id: "06.7"
    title: Remove and purge
    test: dev.poolcraft.shutdown.Step06_07_RemovePurgeTest
    gaps: ["QueueCleaner#remove", "QueueCleaner#purge"]
  - id: "06.8"
    title: Wire the layers
    test: dev.poolcraft.shutdown.Step06_08_WiringTest
    gaps: ["Layers#wire"]
