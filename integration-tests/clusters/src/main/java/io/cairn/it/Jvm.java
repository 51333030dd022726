package io.cairn.it;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JVM to start: the same Java as this one, with the same modules opened. */
public record Jvm(List<String> flags, String classpath) {
  public static Jvm on(String... classpath) {
    List<String> opens =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--add-opens"))
            .toList();
    return new Jvm(opens, String.join(File.pathSeparator, classpath))
        .with("-Djava.net.preferIPv4Stack=true");
  }

  public static Jvm onThisClasspath() {
    return on(System.getProperty("java.class.path"));
  }

  public Jvm with(String... moreFlags) {
    List<String> all = new ArrayList<>(flags);
    all.addAll(List.of(moreFlags));
    return new Jvm(List.copyOf(all), classpath);
  }

  /** The process that runs a main class with the text of each argument. */
  public ProcessBuilder command(String mainClass, List<?> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", classpath, mainClass));
    arguments.forEach(argument -> command.add(argument.toString()));
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return process;
  }
}
