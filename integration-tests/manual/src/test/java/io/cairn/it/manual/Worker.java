package io.cairn.it.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A process that is slow to start, and so serves many commands. Each is a line with tabs between
 * its words. Its output ends with a line of {@code exit} and a status.
 */
final class Worker implements Closeable {
  private final Process process;
  private final Path log;

  Worker(ProcessBuilder command, Path log) throws IOException {
    this.process = command.redirectError(log.toFile()).start();
    this.log = log;
  }

  Outcome run(List<String> words) throws IOException {
    process.outputWriter(UTF_8).append(String.join("\t", words)).append('\n').flush();
    StringBuilder output = new StringBuilder();
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
      if (line.matches("exit \\d+")) {
        return new Outcome(Integer.parseInt(line.substring("exit ".length())), output.toString());
      }
      output.append(line).append('\n');
    }
    throw new IOException("the process has ended:\n" + output + Files.readString(log));
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
