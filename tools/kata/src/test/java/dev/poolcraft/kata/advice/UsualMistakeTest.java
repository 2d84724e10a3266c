package dev.poolcraft.kata.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.lesson.Links;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class UsualMistakeTest {
    private static final Course COURSE = Course.at(ScratchCourse.CHECKOUT);
    private static final Failure FAILURE = Failure.of(Failure.Kind.TEST_FAILED, "Something else is wrong.");

    /** The methods of each case go into this class, on line 7. */
    private static final String SAMPLE = """
            public class Sample {
                private final ReentrantLock lock = new ReentrantLock();
                private final Condition ready = lock.newCondition();
                private final AtomicInteger count = new AtomicInteger();
                private volatile boolean open;
                private boolean plain;
                %s
            }
            """;

    @Test
    void noRuleFindsFaultWithTheReferenceOrWithAnyRightAnswer() {
        Sources solved = Reference.load(COURSE).solved();
        List<SourceFile> rightCode = Stream.concat(
                        Stream.of(solved),
                        Catalogue.load(COURSE).answers().stream()
                                .filter(answer -> answer.kind() == Answer.Kind.RIGHT)
                                .map(answer -> answer.applyTo(solved)))
                .flatMap(sources -> sources.files().stream())
                .distinct()
                .toList();

        assertThat(rightCode).hasSizeGreaterThan(solved.files().size());
        assertThat(rightCode.stream()
                        .flatMap(file -> Method.allIn(file).stream())
                        .flatMap(method -> UsualMistake.in(method, FAILURE)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MONITOR_CALL | public void f() { lock.lock(); try { ready.notify(); } finally { lock.unlock(); } }
            MONITOR_CALL | public void f() throws InterruptedException { while (!open) { wait(); } }
            WAIT_STARTS_AFRESH | void f(long left) { while (!open && left > 0) { ready.awaitNanos(left); } }
            WAIT_WITHOUT_LOOP | public synchronized void f() throws InterruptedException { if (!open) wait(); }
            POLLING | public void f() throws InterruptedException { do { MILLISECONDS.sleep(5); } while (!open); }
            POLLING | public void f() throws InterruptedException { while (!open) Thread.yield(); }
            POLLING | public void f() throws InterruptedException { while (!open) LockSupport.parkNanos(1000); }
            NO_FINALLY | public int f() { lock.lock(); if (plain) { return 0; } lock.unlock(); return 1; }
            NO_FINALLY | public void f() throws Exception { lock.lock(); while (!plain) ready.await(); lock.unlock(); }
            NO_FINALLY | public void f() { lock.lock(); plain = true; }
            SWALLOWED_INTERRUPT | public void f() { try { Thread.sleep(1); } catch (Exception e) { e.printStackTrace(); } }
            INTERRUPTED_FOR_EVER | void f(Thread t) { while (true) try { t.join(); } catch (Exception e) { t.interrupt(); } }
            LOOK_THEN_ACT | public boolean f(Queue q) { if (!q.contains(1)) return false; q.remove(1); return true; }
            LOOK_THEN_ACT | protected boolean tryAcquire(int n) { if (getState() > 0) return false; setState(1); return true; }
            SWALLOWED_INTERRUPT | void f(Future g) throws InterruptedException { try { g.get(); } catch (Exception e) {} }
            FIELDS_WITHOUT_LOCK | int a, b; public void f() { a -= 1; b += 1; }
            LOST_UPDATE | public void f() { int next = count.get() + 1; count.set(next); }
            CHECK_THEN_ACT | public void f() { if (count.get() < 5) { count.incrementAndGet(); } }
            CHECK_THEN_ACT | public void f() { if (isOpen()) return; open = true; } boolean isOpen() { return open; }
            MISSING_VOLATILE | public void f() { for (;;) { if (plain) break; } } public void g() { plain = true; }
            """)
    void eachMistakeIsFoundAndCalledByOneName(UsualMistake expected, String methods) {
        assertThat(mistakesIn(methods)).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "public void f() { synchronized (this) { notifyAll(); } }",
                "public synchronized void f() { g(); } private void g() { notifyAll(); }",
                "public synchronized void f() throws Exception { while (!plain) g(); } private void g() { wait(); }",
                "public void f() { lock.lock(); plain = true; lock.unlock(); }",
                "public int f() { lock.lock(); if (plain) { lock.unlock(); return 0; } lock.unlock(); return 1; }",
                "public void f() { while (!open) Thread.onSpinWait(); }",
                "public void f() throws InterruptedException { for (int i = 0; i < 9; i++) Thread.yield(); awaitIt(); }",
                "public void f() { try { Thread.sleep(1); } catch (InterruptedException e) { throw new Error(e); } }",
                "public void f() { if (count.compareAndSet(0, 1) && !open) { open = true; } }",
                "public boolean f(Queue q) { return q.contains(1) && q.remove(1); }",
                "protected boolean tryRelease(int n) { if (getState() == 0) return false; setState(0); return true; }",
                "private boolean g() { try { Thread.sleep(1); } catch (Exception e) { return false; } return true; }",
                "void f() { try { Thread.sleep(1); } catch (InterruptedException e) { throw e; } catch (Exception e) {} }",
                "public void f(boolean plain) { this.plain = plain; }",
                "public void f() { int count = 0; count++; }",
            })
    void rightCodeThatResemblesAMistakeIsLeftAlone(String methods) {
        assertThat(mistakesIn(methods)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void eachPassageIsAHeadingOfALesson(UsualMistake mistake) {
        for (String passage : List.of(mistake.passage(true), mistake.passage(false))) {
            assertThat(passage).contains(".md#");
            assertThat(new Links().problem(COURSE.root().resolve("README.md"), passage))
                    .isEmpty();
        }
    }

    private static List<UsualMistake> mistakesIn(String methods) {
        List<Method> parsed = Method.allIn(new SourceFile(COURSE.lastKata(), "Sample.java", SAMPLE.formatted(methods)));
        return Arrays.stream(UsualMistake.values())
                .filter(kind -> parsed.stream()
                        .anyMatch(method -> kind.firstIn(method, FAILURE).isPresent()))
                .toList();
    }
}
