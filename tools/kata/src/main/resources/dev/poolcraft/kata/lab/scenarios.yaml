- name: tour
  title: A pool grows, refuses, shrinks and shuts down
  watch: Core workers come first, then the queue, then extra workers, then the policy. Idle workers time out, down to the core size.
  flags: --core 2 --max 4 --keep-alive 250 --queue array:4 --tasks 24 --task-time 300 --arrivals waves:12:1400 --shutdown-at 1900
- name: reuse
  title: "Myth: there is one worker per task"
  watch: Three workers run all twelve tasks, each taking the next from the queue.
  flags: --core 3 --queue linked --tasks 12 --task-time 200
- name: interrupt
  title: "Myth: a running task cannot be interrupted"
  watch: cancel(true) interrupts task 1 and its worker carries on; shutdownNow interrupts the rest.
  flags: --core 2 --queue linked --tasks 3 --task-time 2000 --cancel-at 400:1 --shutdown-now-at 900
- name: full-queue
  title: "Myth: a full queue means rejection"
  watch: When the queue fills, the pool first grows to its maximum. Only then is a task refused.
  flags: --core 2 --max 4 --queue array:2 --tasks 7 --task-time 900 --arrivals steady:100
- name: overtaking
  title: "Myth: a FIFO queue means that tasks start in order"
  watch: Task 4 finds the queue full and becomes an extra worker's first task, so it starts before tasks 2 and 3.
  flags: --core 1 --max 2 --queue array:2 --tasks 4 --task-time 600 --arrivals steady:100
- name: core-zero
  title: "Myth: with core 0 and an unbounded queue, the pool grows to its maximum"
  watch: The queue never fills, so one worker does everything.
  flags: --core 0 --max 8 --queue linked --tasks 8 --task-time 150 --arrivals steady:20
- name: core-threads
  title: "Myth: threads are born core or non-core"
  watch: The first worker, started as a core worker, is the first to time out. The last one stays. Only the count matters.
  flags: --core 1 --max 3 --keep-alive 300 --queue handoff --tasks 3 --task-time 500 --arrivals steady:150 --shutdown-at 1600
- name: lower-maximum
  title: "Myth: workers above the maximum stay while tasks are queued"
  watch: Once the maximum is lowered, three workers leave as they finish, although the queue is not empty.
  flags: --core 4 --queue linked --tasks 12 --task-time 250 --resize-at 375:1:1
- name: single-thread
  title: "Myth: a single-thread executor keeps one thread for life"
  watch: Each task that throws ends its worker, and a new thread takes its place.
  flags: --core 1 --queue linked --tasks 8 --task-time 150 --fail-every 3
- name: shutdown
  title: "Myth: shutdown stops the pool's work"
  watch: Running and queued tasks all finish. Only those that come later are refused.
  flags: --core 2 --queue linked --tasks 10 --task-time 400 --arrivals steady:100 --shutdown-at 650
- name: shutdown-now
  title: "Myth: shutdownNow cancels queued tasks"
  watch: It hands them back. Their futures stay open, so whoever waits on one waits forever.
  flags: --core 2 --queue linked --tasks 8 --task-time 400 --shutdown-now-at 600
- name: cached
  title: "Myth: a cached pool runs tasks one after another, and is the safe first choice"
  watch: Nothing waits. Each task that finds no idle worker gets a new thread, so the load decides how many there are.
  flags: --core 0 --max unbounded --keep-alive 300 --queue handoff --tasks 16 --task-time 700 --arrivals steady:40
- name: caller-runs
  title: Caller-runs slows the submitter down
  watch: While the submitter runs a refused task it submits nothing, so no task is lost.
  flags: --core 2 --queue array:2 --policy caller-runs --tasks 14 --task-time 250 --arrivals steady:30
- name: discard-oldest
  title: Discard-oldest keeps the freshest tasks
  watch: Each refused task takes the place of the one that has waited longest.
  flags: --core 1 --queue array:2 --policy discard-oldest --tasks 10 --task-time 350 --arrivals steady:100
- name: delay-queue
  title: "Myth: tasks enter a delay queue when due, and a scheduled pool grows past its core size"
  watch: Tasks enter the queue at once and wait there beside idle workers. It is never full, so the pool never grows.
  flags: --core 2 --max 8 --queue delay --delay 600 --tasks 8 --task-time 200 --arrivals steady:30
- name: requeue
  title: "Myth: putting a task back on the queue until it is due makes a timer"
  watch: It makes a busy loop. Compare the processor time with that of delay-queue, which does the same work.
  flags: --core 2 --max 8 --queue linked --delay 600 --tasks 8 --task-time 200 --arrivals steady:30
