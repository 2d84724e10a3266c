package dev.poolcraft.kata.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class PublishedTraceTest {

    @Test
    void theKindsThatOnlyViewsNeedStayOutOfVersion1(@TempDir Path folder) throws IOException {
        String json = ScratchCourse.tiny(folder)
                .kata("check", "--answer", "get-then-set", "--json")
                .out();

        assertThat(json)
                .containsPattern("\"kind\": \"CALL\",\\s+\"place\": \\d+,\\s+\"words\"")
                .containsPattern("\"after\": \"1\"\\s+}")
                .doesNotContain("\"effect\"");
    }
}
