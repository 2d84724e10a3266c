title: Queues and policies
packages: [queue, policy]
demo: dev.poolcraft.queue.QueuesDemo
steps:
  - id: "07.1"
    title: A ring buffer
    test: dev.poolcraft.queue.Step07_01_RingBufferTest
    gaps: ["RingBuffer#addLast", "RingBuffer#removeFirst"]
  - id: "07.2"
    title: Two conditions
    test: dev.poolcraft.queue.Step07_02_TwoConditionsTest
    gaps: ["ArrayQueue#enqueue", "ArrayQueue#dequeue", "ArrayQueue#put", "ArrayQueue#take"]
  - id: "07.3"
    title: Waiting with a time limit
    test: dev.poolcraft.queue.Step07_03_TimedWaitTest
    gaps: ["ArrayQueue#offer(E,long,TimeUnit)", "ArrayQueue#poll(long,TimeUnit)"]
  - id: "07.4"
    title: Two locks and a cascade
    test: dev.poolcraft.queue.Step07_04_CascadeTest
    gaps: ["LinkedQueue#enqueue", "LinkedQueue#countOut", "LinkedQueue#afterEnqueue", "LinkedQueue#afterDequeue", "LinkedQueue#awaitWhile"]
  - id: "07.5"
    title: A hand-off
    test: dev.poolcraft.queue.Step07_05_HandoffTest
    gaps: ["HandoffQueue#meetOrJoin"]
  - id: "07.6"
    title: Giving up a hand-off
    test: dev.poolcraft.queue.Step07_06_GivingUpTest
    gaps: ["HandoffQueue#giveUp"]
  - id: "07.7"
    title: Soonest first, and only when due
    test: dev.poolcraft.queue.Step07_07_DelayOrderTest
    gaps: ["DelayHeap#precedes", "DelayHeapQueue#poll()"]
  - id: "07.8"
    title: Leader and followers
    test: dev.poolcraft.queue.Step07_08_LeaderTest
    gaps: ["DelayHeapQueue#onNewFirst", "DelayHeapQueue#leadOrFollow", "DelayHeapQueue#passOnTheLead"]
  - id: "07.9"
    title: Fixed rate and fixed delay
    test: dev.poolcraft.queue.Step07_09_PeriodicTest
    gaps: ["TimedTask#clampDelay", "TimedTask#compareDeadlines", "Cadence#nextDeadline", "PeriodicTask#runOnce"]
  - id: "07.10"
    title: Abort, discard, caller-runs
    test: dev.poolcraft.policy.Step07_10_PoliciesTest
    gaps: ["AbortPolicy#rejectedExecution", "DiscardPolicy#rejectedExecution", "CallerRunsPolicy#rejectedExecution"]
  - id: "07.11"
    title: Discard the oldest
    test: dev.poolcraft.policy.Step07_11_DiscardOldestTest
    gaps: ["DiscardOldestPolicy#rejectedExecution"]
