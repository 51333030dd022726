package io.cairn.it.faults;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * A job to disturb.
 *
 * @param prepare is run before it, on the sample table and without faults
 * @param steps each changes what {@code contents} shows all at once, and may be run twice
 * @param finished checks what else the job is for, such as that the files are fewer
 */
record Scenario(
    String name,
    Step prepare,
    List<Step> steps,
    Reading contents,
    Step finished,
    Set<Trait> traits) {
  interface Step {
    Step NOTHING = site -> {};

    void run(Site site) throws Exception;
  }

  interface Reading {
    List<String> of(Site site) throws IOException;
  }

  enum Trait {
    /** It runs a job of Spark or MapReduce. */
    SLOW,
    /** It is one commit, so after an error nothing has changed unless the error says so. */
    ONE_COMMIT,
    /** Neither a rival nor a vacuum that is patient with it may make it fail. */
    OUTLASTS_STALLS,
    /** It starts on an empty disk, so there is no table for a rival. */
    CREATES_TABLE,
    /** It replaces a rival's rows too. */
    REPLACES_ROWS,
    /** It takes its output away for the moment in which it replaces it. */
    HIDES_OUTPUT
  }

  /** One that changes the sample table. */
  static Scenario of(String name, Step... steps) {
    return new Scenario(
        name, Step.NOTHING, List.of(steps), site -> site.cells(Site.TABLE), Step.NOTHING, Set.of());
  }

  Scenario after(Step prepare) {
    return new Scenario(name, prepare, steps, contents, finished, traits);
  }

  Scenario showing(Reading contents) {
    return new Scenario(name, prepare, steps, contents, finished, traits);
  }

  Scenario until(Step finished) {
    return new Scenario(name, prepare, steps, contents, finished, traits);
  }

  Scenario with(Trait... traits) {
    return new Scenario(name, prepare, steps, contents, finished, Set.of(traits));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public String toString() {
    return name;
  }
}
