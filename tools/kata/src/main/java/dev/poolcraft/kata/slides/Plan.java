package dev.poolcraft.kata.slides;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.export.Export;
import dev.poolcraft.kata.lesson.Block;
import dev.poolcraft.kata.lesson.Question;
import dev.poolcraft.kata.source.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A plan of the teaching guide: a section with a table whose header has a Discuss column. All text is Markdown.
 *
 * @param introduction what the guide tells the instructor about it
 * @param misconceptions its own, and those of the shorter plans before it
 */
public record Plan(String title, String introduction, List<Session> sessions, List<Question> misconceptions) {
    private static final Pattern STEPS = Pattern.compile("(?<![\\d.])\\d\\d\\.\\d+(?: to \\d\\d\\.\\d+)?");
    private static final String BACKGROUND = ". Background:";

    /**
     * One row of the table.
     *
     * @param when such as "20 minutes" or "Day 3"
     * @param background the steps that are only explained, which the topic names after "Background:"
     */
    record Session(String when, String topic, List<Step> background, List<Step> steps, String demo, String discuss) {}

    /** Reads the course's teaching guide. */
    public static List<Plan> of(Course course) {
        Block guide = Block.read(course.root().resolve(Export.TEACHING_GUIDE));
        List<Plan> plans = new ArrayList<>();
        List<Question> misconceptions = new ArrayList<>();
        for (Block heading :
                guide.children().stream().filter(block -> block.level() == 2).toList()) {
            List<Block> blocks = guide.under(heading);
            List<Session> sessions = new ArrayList<>();
            for (Block block : blocks) {
                List<List<String>> rows = block.rows();
                for (int i = 1; i < rows.size(); i++) {
                    List<String> header = rows.get(0);
                    List<String> cells = rows.get(i);
                    if (header.contains("Discuss")) {
                        sessions.add(session(course, header.get(0), cells));
                    } else if (header.contains("Usual misconception")) {
                        misconceptions.add(new Question(cells.get(0), cells.get(1)));
                    }
                }
            }
            if (!sessions.isEmpty()) {
                String introduction = Block.join(blocks.stream()
                        .takeWhile(block -> block.rows().isEmpty())
                        .toList());
                plans.add(new Plan(heading.text(), introduction, sessions, List.copyOf(misconceptions)));
            }
        }
        return plans;
    }

    private static Session session(Course course, String unit, List<String> cells) {
        String when = unit.equals("Minutes") ? cells.get(0) + " minutes" : unit + " " + cells.get(0);
        String topic = StringUtils.substringBefore(cells.get(1), BACKGROUND);
        List<Step> background = stepsIn(course, StringUtils.substringAfter(cells.get(1), BACKGROUND));
        List<Step> steps = stepsIn(course, topic);
        // A bare range of steps would tell a room nothing.
        String title = topic.matches("[\\d.]+ to [\\d.]+(,.*)?") && !steps.isEmpty()
                ? course.kataOf(steps.get(0)).title() + ": " + topic
                : topic;
        return new Session(when, title, background, steps, cells.get(2), cells.get(3));
    }

    /** The steps that the text names, as in "04.6" or "01.1 to 01.5". */
    static List<Step> stepsIn(Course course, String text) {
        return STEPS.matcher(text)
                .results()
                .flatMap(named -> course.select(named.group().replace(" to ", "-")).stream())
                .toList();
    }

    /** Such as {@code two-hour-onboarding}. */
    public String name() {
        return title.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
    }

    /** Whether one of the plan's editions has this slip for the class to find. */
    boolean plants(Answer slip) {
        return Pattern.compile("--bug " + Pattern.quote(slip.name()) + "\\s")
                .matcher(introduction)
                .find();
    }
}
