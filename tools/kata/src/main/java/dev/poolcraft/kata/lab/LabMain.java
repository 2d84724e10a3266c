package dev.poolcraft.kata.lab;

import com.google.gson.Gson;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The child JVM's entry point. Its arguments are the pool's class, the workload's file and the timeline's. */
final class LabMain {
    private LabMain() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ReflectiveOperationException {
        Gson gson = new Gson();
        Class<? extends LabPool> poolClass = Class.forName(arguments[0]).asSubclass(LabPool.class);
        Workload workload = gson.fromJson(Files.readString(Path.of(arguments[1])), Workload.class);
        try {
            Files.writeString(Path.of(arguments[2]), gson.toJson(new Experiment(workload, poolClass).run()));
        } catch (InvocationTargetException e) {
            System.out.println(Experiment.describe(e.getTargetException()));
        } catch (RuntimeException | Error e) {
            System.out.println(Experiment.describe(e));
        }
        System.exit(0); // A learner's pool may have left threads of its own.
    }
}
