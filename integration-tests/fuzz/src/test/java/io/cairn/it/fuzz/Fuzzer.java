package io.cairn.it.fuzz;

import io.cairn.error.CairnException;
import io.cairn.error.IoAction;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What Jazzer calls. An input's first byte picks one of the targets in {@code -Dfuzz.targets}. */
public final class Fuzzer {
  private static final Map<String, Target> ALL =
      new TreeMap<>(
          Map.of(
              "blocks",
              new Blocks(),
              "keys",
              new KeysAndValues(),
              "mappings",
              new Definitions(),
              "shell",
              new ShellScripts()));

  static final String NAMES = System.getProperty("fuzz.targets", String.join(",", ALL.keySet()));
  static final List<Target> TARGETS = Stream.of(NAMES.split(",")).map(ALL::get).toList();

  private Fuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length > 0) {
      Target target = TARGETS.get(Math.floorMod(input[0], TARGETS.size()));
      isAccepted(() -> target.run(Arrays.copyOfRange(input, 1, input.length)));
    }
  }

  /** False if a step fails as it should, with a message that is safe to print. */
  static boolean isAccepted(IoAction step) throws IOException {
    try {
      step.run();
      return true;
    } catch (CairnException e) {
      if (e.getMessage().chars().anyMatch(c -> c != '\n' && Character.isISOControl(c))) {
        throw new AssertionError("a message has a control character", e);
      }
      return false;
    }
  }
}
