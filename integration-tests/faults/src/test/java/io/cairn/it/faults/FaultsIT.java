package io.cairn.it.faults;

import static io.cairn.it.faults.Scenario.Trait.CREATES_TABLE;
import static io.cairn.it.faults.Scenario.Trait.SLOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each job once to learn its calls to the file system, and then again for each {@link Fault}
 * at each call: with {@code -Dfaults=all} for all of those points, and otherwise for a few.
 */
final class FaultsIT {
  private static final String POINTS = System.getProperty("faults", "");
  private static final int POINTS_OF_A_QUICK_JOB = 20;
  private static final int POINTS_OF_A_SLOW_JOB = 3;
  private static final int MOST_FAILURES = 20;

  static Stream<Arguments> jobs() {
    long first = Long.getLong("seeds.first", 1);
    return LongStream.range(first, first + Integer.getInteger("seeds", 1))
        .boxed()
        .flatMap(
            seed ->
                Scenarios.all().stream()
                    .filter(job -> job.name().matches(System.getProperty("jobs", ".*")))
                    .map(job -> Arguments.of(job, seed)));
  }

  @ParameterizedTest(name = "{0}, seed {1}")
  @MethodSource("jobs")
  void nothingIsLostAndASecondRunFinishesTheJob(Scenario job, long seed) throws Exception {
    Disk start = job.has(CREATES_TABLE) ? new Disk() : SampleTable.make(seed);
    try (Site site = new Site(start)) {
      job.prepare().run(site);
    }
    List<List<String>> states = new ArrayList<>();
    List<Call> calls = rehearse(job, start, states);
    List<Mount.Point> all = pointsOf(job, calls);
    Collections.shuffle(all, new Random(seed));

    long began = System.nanoTime();
    Set<String> soundShapes = new HashSet<>();
    int struck = 0;
    List<AssertionError> failures = new ArrayList<>();
    for (Mount.Point point : all.subList(0, Math.min(all.size(), pointsToTry(job)))) {
      try {
        struck += new Trial(job, start, states, soundShapes, point).run() ? 1 : 0;
      } catch (AssertionError e) {
        failures.add(e);
        if (failures.size() == MOST_FAILURES) {
          break;
        }
      }
    }
    System.out.printf(
        "%s, seed %d: %d calls, %d of %d fault points passed, %d shapes, %d s%n",
        job,
        seed,
        calls.size(),
        struck,
        all.size(),
        soundShapes.size(),
        (System.nanoTime() - began) / 1_000_000_000);
    if (!failures.isEmpty()) {
      failures.forEach(failure -> System.out.println(summary(failure)));
      throw failures.get(0);
    }
    assertThat(struck).isPositive();
  }

  private static String summary(AssertionError failure) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(failure.getMessage()), 600);
  }

  private static int pointsToTry(Scenario job) {
    return switch (POINTS) {
      case "" -> job.has(SLOW) ? POINTS_OF_A_SLOW_JOB : POINTS_OF_A_QUICK_JOB;
      case "all" -> Integer.MAX_VALUE;
      default -> Integer.parseInt(POINTS);
    };
  }

  /** Runs the job undisturbed. Returns its calls, and adds the contents around each step. */
  private static List<Call> rehearse(Scenario job, Disk start, List<List<String>> states)
      throws Exception {
    try (Site site = new Site(start.afterKill())) {
      states.add(contents(job, site));
      for (Scenario.Step step : job.steps()) {
        step.run(site);
        states.add(contents(job, site));
      }
      List<Call> calls = site.mount().calls();
      job.finished().run(site);
      assertThat(states.get(states.size() - 1)).isNotEmpty();
      return calls;
    }
  }

  private static List<String> contents(Scenario job, Site site) throws Exception {
    try (Site reader = new Site(site.mount().disk().afterKill())) {
      return Rival.withoutItsRows(job.contents().of(reader));
    }
  }

  private static List<Mount.Point> pointsOf(Scenario job, List<Call> calls) {
    List<Mount.Point> points = new ArrayList<>();
    for (Fault fault : Fault.values()) {
      long count =
          fault.isStall() && job.has(CREATES_TABLE)
              ? 0
              : calls.stream().filter(fault::canStrike).count();
      for (int number = 0; number < count; number++) {
        points.add(new Mount.Point(fault, number));
      }
    }
    return points;
  }
}
