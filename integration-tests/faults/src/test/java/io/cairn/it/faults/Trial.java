package io.cairn.it.faults;

import static io.cairn.it.faults.Scenario.Trait.HIDES_OUTPUT;
import static io.cairn.it.faults.Scenario.Trait.ONE_COMMIT;
import static io.cairn.it.faults.Scenario.Trait.OUTLASTS_STALLS;
import static io.cairn.it.faults.Scenario.Trait.REPLACES_ROWS;
import static java.util.Objects.requireNonNullElseGet;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One run of a scenario with one fault, and all that must hold after it. */
final class Trial {
  private final Scenario scenario;
  private final Disk start;
  private final List<List<String>> states;
  private final Set<String> soundShapes;
  private final Mount.Point point;
  private @Nullable String struck;
  private @Nullable Exception failure;
  private @Nullable Exception rivalsFailure;

  /**
   * @param states the contents before the first step, and after each
   * @param soundShapes of the disks on which earlier trials have finished the job
   */
  Trial(
      Scenario scenario,
      Disk start,
      List<List<String>> states,
      Set<String> soundShapes,
      Mount.Point point) {
    this.scenario = scenario;
    this.start = start;
    this.states = states;
    this.soundShapes = soundShapes;
    this.point = point;
  }

  /** False if the fault never came: threads may make fewer calls in one run than in another. */
  boolean run() {
    try {
      disturb();
      return struck != null;
    } catch (Exception | AssertionError e) {
      AssertionError broken =
          new AssertionError(
              "%s, %s at %s ended with %s, and then: %s"
                  .formatted(scenario, point, struck, failure, e),
              e);
      if (failure != null) {
        broken.addSuppressed(failure);
      }
      throw broken;
    }
  }

  private void disturb() throws Exception {
    Disk left;
    int done;
    try (Site site = new Site(start.afterKill())) {
      Mount mount = site.mount();
      mount.plan(point, () -> letRivalIn(mount.disk()));
      done = runFrom(0, site);
      mount.repair();
      struck = mount.struck();
      if (rivalsFailure != null) {
        throw new AssertionError("the rival failed", rivalsFailure);
      }
      if (failure != null) {
        checkError(failure);
        if (mount.remains() == null && site.hasWriter()) {
          // A program may go on with its open table, and what that acknowledges counts too.
          checkContents(mount.disk().afterKill(), done, true);
          done = runFrom(done, site);
        }
      }
      left = requireNonNullElseGet(mount.remains(), () -> mount.disk().afterKill());
    }
    checkContents(left, done, done < scenario.steps().size());
    String shape = done + left.shape();
    if (!soundShapes.contains(shape)) {
      finish(left, done);
      soundShapes.add(shape);
    }
  }

  private void letRivalIn(Disk disk) {
    try {
      Rival.run(disk, point.fault() == Fault.LONG_STALL);
    } catch (IOException | RuntimeException e) {
      rivalsFailure = e;
    }
  }

  /** Returns how many steps have succeeded. */
  private int runFrom(int first, Site site) {
    for (int step = first; step < scenario.steps().size(); step++) {
      try {
        scenario.steps().get(step).run(site);
      } catch (Exception e) {
        failure = e;
        return step;
      }
    }
    return scenario.steps().size();
  }

  /** The user is told of the fault: not of a bug, nor of damage that the table does not have. */
  private void checkError(Exception error) {
    assertThat(struck).as("the cause of the failure").isNotNull();
    assertThat(point.fault() == Fault.STALL && scenario.has(OUTLASTS_STALLS))
        .as("a rival has made it fail")
        .isFalse();
    List<Throwable> causes = ExceptionUtils.getThrowableList(error);
    assertThat(causes.get(causes.size() - 1))
        .isInstanceOfAny(IOException.class, CairnException.class);
    if (!point.fault().isStall()) {
      assertThat(causes).noneMatch(CorruptFileException.class::isInstance);
    }
  }

  /** The disk shows the steps that have succeeded, with or without a power cut now. */
  private void checkContents(Disk disk, int done, boolean stepFailed) throws IOException {
    List<List<String>> allowed = new ArrayList<>(List.of(states.get(done)));
    if (stepFailed && mayHaveHappened()) {
      allowed.add(states.get(done + 1));
    }
    if (stepFailed && scenario.has(HIDES_OUTPUT)) {
      allowed.add(List.of());
    }
    for (Disk image :
        disk.hasUnsyncedBytes() ? List.of(disk, disk.afterPowerCut()) : List.of(disk)) {
      try (Site site = new Site(image.afterKill())) {
        assertThat(Rival.withoutItsRows(scenario.contents().of(site)))
            .as("the contents after %d steps%s", done, image == disk ? "" : " and a power cut")
            .isIn(allowed);
        checkRival(site);
      }
    }
  }

  private boolean mayHaveHappened() {
    return !scenario.has(ONE_COMMIT)
        || point.fault().isCrash()
        || ExceptionUtils.getThrowableList(failure).stream()
            .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("cannot tell whether"));
  }

  private static void verify(Site site) throws IOException {
    if (site.log().exists()) {
      assertThat(Cairn.verify(site.table(), Site.CONF).damage()).isEmpty();
    }
  }

  private void checkRival(Site site) throws IOException {
    if (struck != null && point.fault().isStall()) {
      Rival.checkItsRows(site, scenario.has(REPLACES_ROWS));
    }
  }

  /** A new process runs what is left of the job, and then a vacuum takes all of the litter. */
  private void finish(Disk disk, int done) throws Exception {
    try (Site site = new Site(disk.afterPowerCut())) {
      verify(site);
    }
    try (Site site = new Site(disk)) {
      for (Scenario.Step step : scenario.steps().subList(done, scenario.steps().size())) {
        step.run(site);
      }
      if (!point.fault().isStall()) {
        scenario.finished().run(site);
      }
      site.vacuum(Duration.ofDays(2), Duration.ZERO);
      assertThat(Rival.withoutItsRows(scenario.contents().of(site)))
          .as("the contents after a second run")
          .isEqualTo(states.get(states.size() - 1));
      checkRival(site);
      verify(site);
      assertThat(litter(site)).as("what a vacuum has left").isEmpty();
    }
  }

  /** The files in the table's folder that its newest version does not need. */
  private static List<String> litter(Site site) throws IOException {
    TableLog log = site.log();
    List<String> needed =
        log.latest().files(log.layout()).stream().map(file -> file.toUri().getPath()).toList();
    return site.mount().disk().all(Site.TABLE).stream()
        .filter(entry -> !entry.isFolder())
        .map(Disk.Entry::path)
        .filter(
            path -> !needed.contains(path) && !path.matches(".*/versions/(head/.*|\\d+\\.json)"))
        .toList();
  }
}
