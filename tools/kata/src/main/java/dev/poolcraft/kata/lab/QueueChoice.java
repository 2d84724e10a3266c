package dev.poolcraft.kata.lab;

/** Which queue the pool gets. */
record QueueChoice(Kind kind, int capacity) {
    static final String FORM = "array:N, linked, linked:N, handoff or delay";

    enum Kind {
        ARRAY,
        LINKED,
        HANDOFF,
        DELAY
    }

    static QueueChoice parse(String text) {
        Flag flag = new Flag("--queue", text, FORM);
        return switch (text) {
            case "linked" -> new QueueChoice(Kind.LINKED, Integer.MAX_VALUE);
            case "delay" -> new QueueChoice(Kind.DELAY, Integer.MAX_VALUE);
            case "handoff" -> new QueueChoice(Kind.HANDOFF, 0);
            default -> new QueueChoice(boundedKind(flag), flag.withParts(2).number(1, 1, Workload.MAX_TASKS));
        };
    }

    private static Kind boundedKind(Flag flag) {
        return switch (flag.part(0)) {
            case "array" -> Kind.ARRAY;
            case "linked" -> Kind.LINKED;
            default -> throw flag.malformed();
        };
    }
}
