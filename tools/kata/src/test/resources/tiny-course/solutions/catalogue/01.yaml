- name: difference
  step: "01.1"
  kind: slip
  why: It subtracts.
  edits:
    - class: Counter
      find: "first + second"
      replace: "first - second"
- name: get-then-set
  step: "01.2"
  kind: race
  guard: true
  why: Two threads can read the same count.
  edits:
    - class: Counter
      find: "return count.incrementAndGet();"
      replace: "int next = count.get() + 1; count.set(next); return next;"
- name: add-one
  step: "01.2"
  kind: right
  why: Adding one is incrementing.
  edits:
    - class: Counter
      find: "incrementAndGet()"
      replace: "addAndGet(1)"
