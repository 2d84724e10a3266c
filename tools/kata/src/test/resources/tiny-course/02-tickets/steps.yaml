title: Tickets
packages: [ctl]
demo: dev.poolcraft.ctl.TicketsDemo
steps:
  - id: "02.1"
    title: Next ticket
    test: dev.poolcraft.ctl.Step02_01_NextTest
    gaps: ["Tickets#next"]
