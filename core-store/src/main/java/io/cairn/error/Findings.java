package io.cairn.error;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Collects what a series of checks finds wrong, so that one fault does not hide the others. */
public final class Findings {

  private final Set<String> messages = new ConcurrentSkipListSet<>();

  /** Runs a check, on any thread, and tells whether it passed. */
  public boolean attempt(IoAction check) throws InterruptedIOException {
    try {
      check.run();
      return true;
    } catch (IOException | UncheckedIOException | CairnException e) {
      Failures.stopIfInterrupted();
      messages.add(Failures.describe(e));
      return false;
    }
  }

  /** One line for each, sorted. */
  public List<String> messages() {
    return List.copyOf(messages);
  }
}
