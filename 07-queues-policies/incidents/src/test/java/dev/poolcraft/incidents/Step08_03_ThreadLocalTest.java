package dev.poolcraft.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.Tasks;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class Step08_03_ThreadLocalTest extends ConcurrencyFixture {
    /** With one thread, every task is sure to get the thread that the task before it used. */
    private final ExecutorService pool = stopAfterTest(Executors.newSingleThreadExecutor());

    private final RequestHandler handler = new RequestHandler(pool);

    @Test
    void aPageSeesItsOwnUserAndTheCallerDoesNot() throws Exception {
        assertThat(userOfPageFor("user-1")).isEqualTo("user-1");
        assertThat(userOfPageFor("user-2")).isEqualTo("user-2");
        assertThat(RequestHandler.currentUser()).as("the caller's user").isEqualTo("guest");
    }

    @Test
    void aGuestComesAfterAUser() throws Exception {
        userOfPageFor("user-1");

        assertThat(userOfPageFor(null)).as("the user on a guest's page").isEqualTo("guest");
    }

    @Test
    void otherCodeUsesThePoolAfterAPage() throws Exception {
        userOfPageFor("user-1");

        assertThat(pool.submit(RequestHandler::currentUser).get())
                .as("the user in a task that is no page")
                .isEqualTo("guest");
    }

    @Test
    void otherCodeUsesThePoolAfterAPageThatThrew() throws Exception {
        IllegalStateException broken = new IllegalStateException("The page is broken");
        Future<String> page = handler.handle("user-1", Tasks.failingWith(broken));

        assertThatThrownBy(page::get).as("the page's future").cause().isSameAs(broken);
        assertThat(pool.submit(RequestHandler::currentUser).get())
                .as("the user in the task after a page that threw")
                .isEqualTo("guest");
    }

    @Test
    void twoPagesAreBuiltAtOnce() throws Exception {
        RequestHandler onTwoThreads = new RequestHandler(stopAfterTest(Executors.newFixedThreadPool(2)));
        Gate halfWay = gate();
        Callable<String> page = () -> {
            halfWay.pass();
            return RequestHandler.currentUser();
        };

        Future<String> first = onTwoThreads.handle("user-1", page);
        Future<String> second = onTwoThreads.handle("user-2", page);
        halfWay.awaitArrivals(2);
        halfWay.open();

        assertThat(List.of(first.get(), second.get())).containsExactly("user-1", "user-2");
    }

    private String userOfPageFor(@Nullable String user) throws Exception {
        return handler.handle(user, RequestHandler::currentUser).get();
    }
}
