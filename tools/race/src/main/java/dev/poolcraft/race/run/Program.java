package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is known of the rewritten code that scenarios run on. It lives as long as their class loader. */
public final class Program {

    /** The gate of releasing a lock, which only matters if some thread tests locks without waiting. */
    public static final int LOCKS_ARE_PROBED = 1;

    /** The gate of signalling, which only matters if a waiter may time out or be interrupted just before it. */
    public static final int WAITS_END_EARLY = 2;

    /** The field that a {@code VarHandle} or field updater stands for. */
    public record Handle(Member field, boolean isStatic) {}

    public final StaticSnapshots statics = new StaticSnapshots();

    /** Whether its allocations have hooks. */
    public final boolean injectsFaults;

    /**
     * Whether it calls code that is not rewritten and may keep values in a real {@code ThreadLocal}. Each fiber then
     * gets a carrier of its own, or it would find the values that an earlier fiber left there.
     */
    public volatile boolean usesRealThreadLocals;

    /** The tables of sites grow by pages and are never copied, so a run can read them while another loads a class. */
    private static final int PAGE_BITS = 10;

    private static final int PAGE = 1 << PAGE_BITS;

    private final Site[][] sites = new Site[Branches.GATES / PAGE][];
    private final @Nullable Object[][] notes = new Object[sites.length][];
    private int siteCount;
    private final Map<Object, Handle> handles = new ConcurrentHashMap<>();
    private final Map<String, Origin> origins = new ConcurrentHashMap<>();

    public Program(boolean injectsFaults) {
        this.injectsFaults = injectsFaults;
        // The first numbers are gates that belong to no instruction.
        while (siteCount <= WAITS_END_EARLY) {
            append(Site.NONE);
        }
    }

    /** Returns the number of the new site. */
    public int addSite(Origin origin, String owner, String name, Operation operation, Access access, char valueType) {
        Site site = new Site(siteCount, origin, Member.of(owner, name), operation, access, valueType);
        append(site);
        return site.id();
    }

    private void append(Site site) {
        int page = siteCount >> PAGE_BITS;
        if (sites[page] == null) {
            sites[page] = new Site[PAGE];
            notes[page] = new Object[PAGE];
        }
        sites[page][siteCount++ & (PAGE - 1)] = site;
    }

    /** The last part of a binary or internal class name. */
    public static String simpleName(String className) {
        int packageEnd = Math.max(className.lastIndexOf('.'), className.lastIndexOf('/'));
        return className.substring(Math.max(packageEnd, className.lastIndexOf('$')) + 1);
    }

    public Site site(int id) {
        return sites[id >> PAGE_BITS][id & (PAGE - 1)];
    }

    /** What the model has worked out about a site. Two runs may both work it out, and either result will do. */
    public Object noteOn(int siteId, Function<Site, Object> initial) {
        @Nullable Object[] page = notes[siteId >> PAGE_BITS];
        Object note = page[siteId & (PAGE - 1)];
        if (note == null) {
            note = initial.apply(site(siteId));
            page[siteId & (PAGE - 1)] = note;
        }
        return note;
    }

    public void addHandle(Object handle, Field field) {
        handles.put(handle, new Handle(Member.of(field), Modifier.isStatic(field.getModifiers())));
    }

    public @Nullable Handle fieldOf(Object handle) {
        return handles.get(handle);
    }

    public void addClass(String className, Origin origin) {
        origins.put(className, origin);
    }

    /** The frames of a stack trace that are in rewritten code, innermost first. */
    public List<StackTraceElement> rewrittenFrames(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace()).filter(this::isRewritten).toList();
    }

    /** Names the call with which a stack trace last left the rewritten code. */
    public String callThatLeft(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !isRewritten(frame))
                .reduce((inner, outer) -> outer)
                .map(frame -> simpleName(frame.getClassName()) + "." + frame.getMethodName())
                .orElse("a call that does not return");
    }

    private boolean isRewritten(StackTraceElement frame) {
        return origins.containsKey(frame.getClassName());
    }

    /** Returns null for a class that was not rewritten. */
    public @Nullable Origin originOf(String className) {
        return origins.get(className);
    }
}
