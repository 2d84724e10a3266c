package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Moving from the JDK means changing class names, and nothing else. */
class PublicApiTest extends ConcurrencyFixture {

    private static Set<String> apiOf(Class<?> type) {
        List<Executable> members = new ArrayList<>(List.of(type.getDeclaredConstructors()));
        for (Class<?> each = type; each != Object.class; each = each.getSuperclass()) {
            members.addAll(List.of(each.getDeclaredMethods()));
        }
        members.addAll(List.of(type.getMethods()));
        return members.stream()
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !member.getName().equals("finalize"))
                .map(PublicApiTest::signatureOf)
                .collect(Collectors.toSet());
    }

    /** Modifiers count too: a subclass must be able to override the same methods. */
    private static String signatureOf(Executable member) {
        String name = member instanceof Method method
                ? method.getGenericReturnType().getTypeName() + " " + method.getName()
                : "new";
        int modifiers =
                member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.FINAL | Modifier.STATIC);
        return (Modifier.toString(modifiers) + " " + name + Arrays.toString(member.getGenericParameterTypes())
                        + " throws " + Arrays.toString(member.getExceptionTypes()))
                .replace("java.util.concurrent.RejectedExecutionHandler", RejectionPolicy.class.getName());
    }

    private static void assertStandsIn(Class<?> ours, Class<?> theirs) {
        assertThat(apiOf(theirs)).hasSizeGreaterThan(40).isSubsetOf(apiOf(ours));
        assertThat(Modifier.isFinal(ours.getModifiers())).isFalse();
        assertThat(theirs.isAssignableFrom(ours)).isFalse();
    }

    @Test
    void thePoolHasTheWholeApiOfTheJdks() {
        assertStandsIn(ThreadPool.class, ThreadPoolExecutor.class);
    }

    @Test
    void theSchedulerHasTheWholeApiOfTheJdks() {
        assertStandsIn(ScheduledThreadPool.class, ScheduledThreadPoolExecutor.class);
    }
}
