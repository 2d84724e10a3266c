title: The control word
packages: [ctl]
demo: dev.poolcraft.ctl.CtlDemo
steps:
  - id: "02.1"
    title: Five states
    test: dev.poolcraft.ctl.Step02_01_RunStateTest
    gaps: ["RunState#isAtLeast", "RunState#canMoveTo"]
  - id: "02.2"
    title: Pack and unpack
    test: dev.poolcraft.ctl.Step02_02_PackingTest
    gaps: ["CtlBits#pack", "CtlBits#stateOf", "CtlBits#countOf"]
  - id: "02.3"
    title: Count the workers
    test: dev.poolcraft.ctl.Step02_03_CountTest
    gaps: ["Ctl#tryAddWorker", "Ctl#tryRemoveWorker", "Ctl#removeWorker"]
  - id: "02.4"
    title: Advance the state
    test: dev.poolcraft.ctl.Step02_04_AdvanceTest
    gaps: ["Ctl#advanceTo", "Ctl#tryTidy"]
  - id: "02.5"
    title: Validate the limits
    test: dev.poolcraft.ctl.Step02_05_LimitsTest
    gaps: ["PoolLimits#validate"]
  - id: "02.6"
    title: Size a pool
    test: dev.poolcraft.ctl.Step02_06_SizingTest
    gaps: ["Sizing#threadsFor"]
