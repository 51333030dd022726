package io.cairn.log;

/** A place between two records of a log. */
public record LogPosition(String segment, long offset) {
  /** Comes before every record. */
  public static final LogPosition START = new LogPosition("", 0);
}
