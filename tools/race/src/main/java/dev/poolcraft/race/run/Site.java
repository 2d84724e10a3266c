package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import java.util.regex.Pattern;

/**
 * One instruction before which another thread may cut in.
 *
 * @param member the field or method that it uses
 * @param valueType the first letter of the descriptor of the value that it reads, writes or returns
 */
public record Site(int id, Origin origin, Member member, Operation operation, Access access, char valueType) {

    /** For steps that no instruction stands behind. Its number is the gate that is always open. */
    public static final Site NONE =
            new Site(Branches.OPEN, Origin.SCENARIO, Member.of("", ""), Operation.NONE, Access.UPDATE, 'V');

    private static final Pattern GETTER = Pattern.compile(
            "(get|is|has|to|sub|codePoint)\\w*|length|size|capacity|chars?(At)?|(lastI|i)ndexOf|compareTo|before|after"
                    + "|clone|stream|cardinality|intersects|(next|previous)(Set|Clear)Bit");

    private static final Pattern SETTER = Pattern.compile("set(State|Release|Volatile|Opaque|Plain)?|lazySet");

    /** Whether the value of a call to this method is its last argument rather than its result. */
    public static boolean isSetter(String method) {
        return SETTER.matcher(method).matches();
    }

    public String name() {
        return member.name();
    }

    /** The simple name of the member's class. */
    public String owner() {
        return Program.simpleName(member.owner());
    }

    boolean isNone() {
        return id == Branches.OPEN;
    }

    /** This site as a call of a JDK object that is not thread-safe. Sharing one is a race, whoever makes the calls. */
    public Site asCallOf(Class<?> type) {
        Access plain = GETTER.matcher(name()).matches() ? Access.READ : Access.UPDATE;
        return new Site(id, Origin.UNDER_TEST, Member.of(type.getSimpleName(), name()), operation, plain, valueType);
    }

    /** Whether a call of an atomic method here, which gave this result, has surely made an ordered write. */
    public boolean wrote(boolean returnedFalse) {
        boolean failed = returnedFalse && name().contains("ompareAndSet");
        // A compare-and-exchange tells only by a value that the hooks cannot compare.
        return access.releases && !failed && !name().startsWith("compareAndExchange");
    }
}
